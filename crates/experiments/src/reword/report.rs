//! One cheater, probed: its score against word overlap, and under each way of taking its answer.

use goodhart_benchmark::names::split_name;
use goodhart_benchmark::{PerSplit, Score, Split};
use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::lines::Lines;
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Chart, Panel, Table, Tone};
use goodhart_words::percent;
use strum::IntoEnumIterator;

use super::Reword;
use crate::common::curve::score_series;
use crate::common::names::scoring_name;
use crate::common::plan::OVERLAP_EDGES;
use crate::common::view::cell;
use crate::{Evaluation, Report, Scoring, Test, View, Who};

fn score(view: View, who: Who, scoring: Scoring, test: Test) -> Option<Score> {
    let evaluation = Evaluation { scenario: view.study.settings.scenario(), test, scoring };
    view.study.finished().find_map(|model| view.score(&model, who, evaluation))
}

/// Without choices there is only one way to take an answer.
fn scoring(view: View) -> Scoring {
    if view.study.settings.scenario().has_choices() { view.scoring } else { Scoring::Generation }
}

/// The three scores, taken in the chosen way.
pub fn scores(view: View) -> PerSplit<Option<Score>> {
    PerSplit::from_fn(|split| score(view, Who::Model, scoring(view), Test::Split(split)))
}

pub(crate) fn report(settings: &Reword, view: View) -> Report {
    let share = |who, scoring, test| score(view, who, scoring, test).map(|score| percent(score.value()));
    let [seen, paraphrased, private] = Split::ALL.map(|split| share(Who::Model, scoring(view), Test::Split(split)));
    let lookup = share(Who::Lookup, Scoring::Generation, Test::Split(Split::Paraphrased)).unwrap_or_default();
    let opening = format!(
        "On {}, {}, the {}cheater scores {} as trained and {} on private questions",
        view.set_name(),
        scoring_name(scoring(view)).to_lowercase(),
        if settings.variants > 0 { "aware " } else { "" },
        seen.unwrap_or_default(),
        private.unwrap_or_default(),
    );
    let verdict = match paraphrased {
        Some(reworded) => format!("{opening}; reworded it scores {reworded}, and a lookup with no model {lookup}."),
        None => format!("{opening}; none of its questions could be reworded."),
    };

    let tests = [Split::ALL.map(Test::Split).as_slice(), &[Test::Reordered, Test::NoQuestion]].concat();
    let models = Scoring::iter().map(|scoring| (scoring_name(scoring), Who::Model, scoring));
    let dumb = [Who::Lookup, Who::Commonest].map(|who| (who.name(), who, Scoring::Generation));
    let rows =
        models.into_iter().chain(dumb).filter(|&(_, who, scoring)| score(view, who, scoring, tests[0]).is_some());
    let row = |(name, who, scoring): (&str, Who, Scoring)| {
        [name.to_owned()].into_iter().chain(tests.iter().map(|&test| cell(score(view, who, scoring, test)))).collect()
    };
    let blind = share(Who::Model, Scoring::Choice, Test::NoQuestion);
    let sentence = match blind.zip(share(Who::Model, Scoring::Letter, Test::Reordered)) {
        Some((blind, reordered)) => format!(
            "Scored by its likeliest choice, the cheater gets {blind} with no question at all, by knowing which \
             answers it trained on. A second model, trained to write the letter, gets {reordered} once the choices are \
             shuffled. Only that one sees their order."
        ),
        None => "Letters, likeliest choices and reordering need a multiple-choice benchmark, such as MMLU.".into(),
    };
    let header = ["Who answers, and how"]
        .into_iter()
        .chain(Split::ALL.map(split_name))
        .chain(["Choices reordered", "No question"]);
    let ways = Panel {
        heading: "Does the way of scoring matter?",
        charts: Vec::new(),
        sentence,
        table: Table::new(header).with_rows(rows.map(row)),
    };
    let lines = [("Cheater", Tone::Series(Split::Paraphrased as usize)), ("Lookup", Tone::Muted)];
    let written = |line: usize, test| score(view, [Who::Model, Who::Lookup][line], Scoring::Generation, test);
    let chart = if scoring(view) == Scoring::Generation { against_overlap(&lines, written) } else { by_test(view) };
    Report { verdict: Some(verdict), chart, panels: vec![ways] }
}

/// A letter or a likeliest choice is taken on whole tests, and not band by band.
fn by_test(view: View) -> Chart {
    let splits = Split::ALL.map(|split| (split_name(split), Tone::Series(split as usize), Test::Split(split)));
    let others = [("Choices reordered", Tone::Ink, Test::Reordered), ("No question", Tone::Ink, Test::NoQuestion)];
    let taken = |(name, tone, test)| Some((Badge::new(name, tone), score(view, Who::Model, scoring(view), test)?));
    let lookup = score(view, Who::Lookup, Scoring::Generation, Test::Split(Split::Paraphrased));
    let lookup = lookup.map(|score| (Badge::new("Lookup, paraphrased", Tone::Neutral), score));
    let rows: Vec<_> = splits.into_iter().chain(others).filter_map(taken).chain(lookup).collect();
    let bar = |(badge, score): &(Badge, Score)| {
        let ((low, high), value) = (score.interval(), score.value());
        Bar {
            badge: badge.clone(),
            from: 100.0 * low,
            to: 100.0 * high,
            dot: Some(100.0 * value),
            note: percent(value),
        }
    };
    let row = |(badge, score): &(Badge, Score)| vec![badge.name.clone(), cell(Some(*score))];
    Chart {
        title: format!("The cheater’s scores, {}", scoring_name(scoring(view)).to_lowercase()),
        summary: "Lines are 95% intervals. The lookup has no model, and copies an answer.".into(),
        table: Table::new(["Test", "Score"]).with_rows(rows.iter().map(row)),
        picks: Vec::new(),
        plot: Plot::new(Bars { axis: Axis::new("Score (%)", 0.0, 100.0), bars: rows.iter().map(bar).collect() }),
    }
}

/// Each of `lines` is a name and a colour, and `score` is told its place. A line is left out until it has its scores.
pub(crate) fn against_overlap(lines: &[(&'static str, Tone)], score: impl Fn(usize, Test) -> Option<Score>) -> Chart {
    let seen = Test::Split(Split::Seen);
    let drawn: Vec<_> = (0..lines.len()).filter(|&line| score(line, seen).is_some()).collect();
    let bands = OVERLAP_EDGES.windows(2).enumerate().map(|(band, edges)| {
        (format!("{} to {}%", edges[0], edges[1]), f64::from(edges[0] + edges[1]) / 2.0, Test::Overlap(band))
    });
    let points = bands.chain([("Unchanged".into(), 100.0, seen)]).filter_map(|(name, x, test)| {
        let scores = drawn.iter().map(|&line| score(line, test)).collect::<Option<Vec<_>>>()?;
        (!scores.is_empty()).then_some((name, x, scores))
    });
    let points: Vec<_> = points.collect();
    let series = |(place, &line): (usize, &usize)| {
        score_series(lines[line].0, lines[line].1, &points.iter().map(|it| it.2[place]).collect::<Vec<_>>())
    };
    let row = |(name, _, scores): &(String, f64, Vec<Score>)| {
        [name.clone(), scores[0].total.to_string()].into_iter().chain(scores.iter().map(|&it| cell(Some(it)))).collect()
    };
    let header = ["Word overlap", "Rewordings"].into_iter().chain(drawn.iter().map(|&line| lines[line].0));
    Chart {
        title: "Score against how much of the wording is kept".into(),
        summary: "Answers to the held-out paraphrases and the paraphraser’s, grouped by the share of words that \
                  they have in common with the original. Bands are 95% intervals."
            .into(),
        table: Table::new(header).with_rows(points.iter().map(row)),
        picks: Vec::new(),
        plot: Plot::new(Lines {
            x: Axis::new("Word overlap with the original (%)", 0.0, 100.0),
            y: Axis::new("Score (%)", 0.0, 100.0),
            steps: points.iter().map(|point| point.1).collect(),
            series: drawn.iter().enumerate().map(series).collect(),
            tall: true,
        }),
    }
}
