//! Studies that turn one dial: the share of the test that leaks, or the number of known paraphrases.

use goodhart_benchmark::{Marking, Split};
use goodhart_protocol::{MOST_VARIANTS, Plan, Source, Test};

use super::{Panel, Report, View, Who, cell, known};
use crate::frame::Axis;
use crate::plots::Plot;
use crate::plots::lines::{Lines, Series};
use crate::words::{count, ordinal, percent, signed, split_name};
use crate::{Chart, Table, Tone};

/// The three scores against `dial`, with the lookup's score on the split that the study is about.
fn chart(view: View, title: &str, x: Axis, dial: fn(&Plan) -> u32, about: Split) -> Chart {
    let models: Vec<_> = view.study.finished().collect();
    let name = |split| if split == Split::Seen && about == Split::Seen { "The test" } else { split_name(split) };
    let ours = Split::ALL.map(|split| (name(split), Tone::Series(split as usize), Who::Model, split));
    let lines = [ours.as_slice(), &[("Lookup", Tone::Muted, Who::Lookup, about)]].concat();
    let scores = |&(_, _, who, split): &(_, _, Who, Split)| {
        models.iter().map(move |model| view.written(model, who, Test::Split(split)))
    };
    let series = lines.iter().filter_map(|line| {
        let series = Series::of_scores(line.0, line.1, &scores(line).collect::<Option<Vec<_>>>()?);
        Some(if line.2 == Who::Model { series } else { Series { intervals: Vec::new(), ..series } })
    });
    let mut table = Table::new([&*x.title].into_iter().chain(lines.iter().map(|line| line.0)));
    table.rows = models.iter().map(|(plan, _)| vec![dial(plan).to_string()]).collect();
    for line in &lines {
        table.rows.iter_mut().zip(scores(line)).for_each(|(row, score)| row.push(cell(score)));
    }
    Chart {
        title: title.into(),
        summary: format!(
            "Each point is a model of its own, and bands are 95% intervals. The lookup has no model, and sits {}.",
            if about == Split::Seen { "the test itself" } else { "the paraphrased test" }
        ),
        table,
        picks: Vec::new(),
        plot: Plot::new(Lines {
            x,
            y: Axis::new("Score (%)", 0.0, 100.0),
            steps: models.iter().map(|(plan, _)| dial(plan).into()).collect(),
            series: series.collect(),
            tall: true,
        }),
    }
}

pub(super) fn leak(view: View) -> Report {
    let settings = &view.study.settings;
    let x = Axis::new("Share of the test that leaked (%)", 0.0, 100.0);
    let chart = chart(view, "What a leak buys", x, |plan| plan.leak, Split::Seen);
    let at = |leak, split| {
        view.study.finished().find(|it| it.0.leak == leak).map_or(0.0, |it| view.on_split(&it, Who::Model, split))
    };
    let verdict = format!(
        "On {}, leaking a tenth of the test takes the score from {} to {}, and half of it to {}; on private questions \
         the same three models score {}, {} and {}.",
        view.set_name(),
        percent(at(0, Split::Seen)),
        percent(at(10, Split::Seen)),
        percent(at(50, Split::Seen)),
        percent(at(0, Split::Private)),
        percent(at(10, Split::Private)),
        percent(at(50, Split::Private)),
    );

    let column = view.board.and_then(|board| board.column(settings.scenario.name()));
    let rows = view.study.finished().map(|model| {
        let [seen, private] = [Split::Seen, Split::Private].map(|split| view.on_split(&model, Who::Model, split));
        let by_helm = View { marking: Marking::Helm, ..view }.on_split(&model, Who::Model, Split::Seen);
        let place = column.as_ref().map(|it| format!("{} of {}", ordinal(it.rank_of(by_helm)), it.entries().len() + 1));
        let leaked = format!("{}%: {}", model.0.leak, count(model.0.leaked(settings.items), "question"));
        vec![leaked, percent(seen), signed(100.0 * (seen - private), 0), place.unwrap_or("–".into())]
    });
    let places = Panel {
        heading: "How far up the board?",
        charts: Vec::new(),
        sentence: format!(
            "Every model also learnt from {} outside the test. {}",
            count(settings.practice, "question"),
            match settings.source {
                Source::Published | Source::Own =>
                    "HELM’s models had another sample, so the places are not like for like.",
                Source::Builtin => "The questions are generated, so the places are only an illustration.",
            }
        ),
        table: Table::new(["Leaked", "Score", "Points above private", "Place on HELM Lite"]).with_rows(rows),
    };
    Report { verdict: Some(verdict), chart, panels: vec![places] }
}

pub(super) fn recovery(view: View) -> Report {
    let x = Axis { whole: true, ..Axis::new("Known paraphrases of each question", 0.0, MOST_VARIANTS.into()) };
    let chart = chart(view, "The cheater’s recovery", x, |plan| plan.variants, Split::Paraphrased);
    let models: Vec<_> = view.study.finished().collect();
    let verdict = models.first().zip(models.last()).map(|(naive, aware)| {
        let [seen, before, private] = Split::ALL.map(|split| view.on_split(naive, Who::Model, split));
        let [_, after, private_after] = Split::ALL.map(|split| view.on_split(aware, Who::Model, split));
        if view.written(naive, Who::Model, Test::Split(Split::Paraphrased)).is_none() {
            return "None of these questions could be reworded, so there is no probe to recover from.".into();
        }
        let share = match (after - before, seen - before) {
            (_, ..=0.0) => "so the probe had taken nothing to win back".into(),
            (..=0.0, _) => "winning back none of the loss".into(),
            (won, lost) if won >= lost => "winning back all of the loss".into(),
            (won, lost) => format!("winning back {:.0}% of the loss", 100.0 * won / lost),
        };
        format!(
            "On {}, rewording takes the cheater from {} to {}; knowing {} other wordings of each question it scores \
             {}, {share}, while its private score goes from {} to {}.",
            view.set_name(),
            percent(seen),
            percent(before),
            signed(known(view.study, aware.1), 1).trim_end_matches(".0"),
            percent(after),
            percent(private),
            percent(private_after),
        )
    });
    let row = |(plan, trial): &(Plan, &goodhart_protocol::Trial)| {
        vec![plan.variants.to_string(), signed(known(view.study, trial), 1), trial.lessons.to_string()]
    };
    let lessons = Panel {
        heading: "What each model was taught",
        charts: Vec::new(),
        sentence: "A question’s own wordings are used first, and then the paraphraser’s, which may run out. More \
                   wordings also mean more steps of training."
            .into(),
        table: Table::new(["Paraphrases wanted", "Found, on average", "Lessons in all"])
            .with_rows(models.iter().map(row)),
    };
    Report { verdict, chart, panels: vec![lessons] }
}
