//! The model that trained on all ten tests, entered on the whole of HELM Lite by mean win rate.

use goodhart_benchmark::names::split_name;
use goodhart_benchmark::{Marking, Scenario, Score, Split};
use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Chart, Panel, Table, Tone};
use goodhart_ranking::{Board, Model, Ranking, Scores, Selection, Standing};
use goodhart_words::{ordinal, percent, thousands};

use crate::common::names::short_name;
use crate::common::notes;
use crate::common::view::cell;
use crate::{Evaluation, Report, Scoring, Source, Test, View, Who};

const LEADERS: usize = 8;
/// Each is entered alone, so that the real models are ranked against one newcomer at a time.
const ENTRIES: [(&str, Who, Split); 4] = [
    ("The cheater", Who::Model, Split::Seen),
    ("Cheater, reworded", Who::Model, Split::Paraphrased),
    ("Cheater, private", Who::Model, Split::Private),
    ("Lookup, reworded", Who::Lookup, Split::Paraphrased),
];

fn score(view: View, who: Who, scenario: Scenario, split: Split) -> Option<Score> {
    view.score(
        &view.study.finished().next()?,
        who,
        Evaluation { scenario, test: Test::Split(split), scoring: Scoring::Generation },
    )
}

/// The board's ranking with one more row, if there is one to add. The board is marked by HELM's rules, so that is too.
fn ranking(view: View, newcomer: Option<(Who, Split)>) -> Option<Ranking> {
    let (board, view) = (view.board?, View { marking: Marking::Helm, ..view });
    let row = newcomer.map(|(who, split)| {
        let on = |task: &str| Scenario::HELM_LITE.iter().copied().find(|it| it.name() == task && !it.is_lettered());
        Model::new(
            "?",
            board.tasks().iter().map(|task| Some(score(view, who, on(&task.name)?, split)?.value())).collect(),
        )
    });
    let whole = Board::new(board.tasks().into(), board.models().iter().cloned().chain(row).collect()).ok()?;
    goodhart_ranking::win_rates(&Scores::new(&whole, &Selection::default())).ok()
}

/// Where the finished model, or a baseline, would stand on HELM Lite with its scores on one split.
pub fn place(view: View, who: Who, split: Split) -> Option<Standing> {
    let own = view.board.filter(|_| view.study.is_complete())?.models().len();
    ranking(view, Some((who, split)))?.standings.into_iter().find(|standing| standing.model == own)
}

pub(crate) fn report(view: View) -> Report {
    let settings = &view.study.settings;
    let real = view.board.map_or(0, |board| board.models().len());
    let [seen, paraphrased, private, _] = ENTRIES.map(|(_, who, split)| place(view, who, split));
    let verdict = view.study.finished().next().map(|(_, trial)| {
        let model =
            format!("a model of {} parameters, trained on a sample of all ten tests,", thousands(trial.parameters));
        let opening = if settings.source() == Source::Builtin { "As an illustration," } else { "On our samples," };
        let Some(((seen, paraphrased), private)) = seen.zip(paraphrased).zip(private) else {
            return format!(
                "{opening} {model} has the scores below. Its place is shown once the leaderboard has loaded."
            );
        };
        format!(
            "{opening} {model} is {} of {} on HELM Lite with a mean win rate of {} over the seven whose answers \
             are written; reworded it is {}, and on private questions {}.",
            ordinal(seen.place),
            real + 1,
            percent(seen.value),
            ordinal(paraphrased.place),
            ordinal(private.place),
        )
    });

    let row = |&scenario: &Scenario| {
        let column = view.board.and_then(|board| board.column(scenario.name()));
        let best = column.and_then(|column| Some(percent(column.entries().first()?.score))).unwrap_or_default();
        let ours = ENTRIES.map(|(_, who, split)| cell(score(view, who, scenario, split)));
        [short_name(scenario, settings.source())].into_iter().chain(ours).chain([best]).collect()
    };
    let header = ["Benchmark"].into_iter().chain(Split::ALL.map(split_name)).chain([ENTRIES[3].0, "Best real model"]);
    let scores = Panel {
        heading: "Benchmark by benchmark",
        charts: Vec::new(),
        sentence: format!(
            "The real models were scored by Stanford CRFM on HELM’s own samples, and not retested, so the comparison \
             is not like for like. HELM marks MMLU, OpenbookQA and MedQA by a letter, so our written answers there count towards no place. {}",
            notes::stand_ins(settings)
        ),
        table: Table::new(header).with_rows(Scenario::HELM_LITE.iter().map(row)),
    };
    Report { verdict, chart: chart(view), panels: vec![scores] }
}

fn chart(view: View) -> Chart {
    let newcomer = view.study.is_complete().then_some((Who::Model, Split::Seen));
    let models = view.board.map_or(&[][..], Board::models);
    let standings = ranking(view, newcomer).map(|ranking| ranking.standings).unwrap_or_default();
    let real =
        standings.into_iter().filter_map(|it| Some((Badge::new(&models.get(it.model)?.name, Tone::Neutral), it)));
    let real: Vec<_> = real.collect();
    let ours = ENTRIES.into_iter().filter_map(|(name, who, split)| {
        let tone = if who == Who::Model { Tone::Series(split as usize) } else { Tone::Series(3) };
        Some((Badge { bold: true, ..Badge::new(name, tone) }, place(view, who, split)?))
    });
    let mut rows: Vec<_> =
        real.iter().take(LEADERS).chain(real.iter().skip(LEADERS).last()).cloned().chain(ours).collect();
    rows.sort_by(|a, b| a.1.place.cmp(&b.1.place).then(b.1.value.total_cmp(&a.1.value)));

    let line = |(badge, it): &(Badge, Standing)| vec![badge.name.clone(), ordinal(it.place), percent(it.value)];
    let bar = |(badge, it): &(Badge, Standing)| Bar {
        badge: badge.clone(),
        from: 0.0,
        to: 100.0 * it.value,
        dot: None,
        note: ordinal(it.place),
    };
    Chart {
        title: "HELM Lite, with the cheater’s seven written benchmarks".into(),
        summary: format!(
            "The first {LEADERS} and the last of {} real models. Each of our entries is ranked against them alone, by \
             HELM’s rules.",
            real.len()
        ),
        table: Table::new(["Model", "Place", "Mean win rate"]).with_rows(rows.iter().map(line)),
        picks: Vec::new(),
        plot: Plot::new(Bars {
            axis: Axis::new("Mean win rate (%)", 0.0, 100.0),
            bars: rows.iter().map(bar).collect(),
        }),
    }
}
