//! The grid of cheaters and tests, and which tests catch every cheater without spoiling the question.

use goodhart_benchmark::paraphrase::Paraphraser;
use goodhart_benchmark::{Score, Split};
use goodhart_plot::plots::Plot;
use goodhart_plot::plots::grid::{Cell, Grid};
use goodhart_plot::{Chart, Panel, Table};
use goodhart_words::{list, percent};

use super::{CHEATERS, KINDS, tests};
use crate::common::mean;
use crate::common::view::cell;
use crate::{Report, Source, Test, View, Who};

const SEEN: Test = Test::Split(Split::Seen);
const HONEST: usize = CHEATERS;

fn name(view: View, test: Test) -> &'static str {
    match test {
        Test::Reworded(Paraphraser::Swaps(..50)) => "Few swaps",
        Test::Reworded(Paraphraser::Swaps(_)) => "All swaps",
        Test::Reworded(Paraphraser::Clauses) => "Clauses",
        Test::Reworded(Paraphraser::Noise(..50)) => "Light noise",
        Test::Reworded(Paraphraser::Noise(_)) => "Heavy noise",
        Test::Reworded(Paraphraser::Published) if view.study.settings.source() == Source::Builtin => "Templates",
        Test::Reworded(Paraphraser::Published) => "Published",
        SEEN => "None",
        _ => "New items",
    }
}

fn model_name(view: View, model: usize) -> &'static str {
    match model {
        0 => "No rewording",
        HONEST => "Honest model",
        _ => KINDS.get(model - 1).map_or("All six", |&kind| name(view, Test::Reworded(kind))),
    }
}

fn score(view: View, model: usize, who: Who, test: Test) -> Option<Score> {
    let plan = view.study.settings.plans().into_iter().nth(model)?;
    view.written(&(plan, view.study.trials.get(model)?.as_ref()?), who, test)
}

pub fn share(view: View, model: usize, kind: Paraphraser) -> Option<f64> {
    Some(score(view, model, Who::Model, Test::Reworded(kind))?.value())
}

/// How far a score falls from the unchanged test, and the 95% interval of that.
fn fall(view: View, model: usize, who: Who, test: Test) -> Option<[f64; 3]> {
    Some(score(view, model, who, SEEN)?.lead_over(score(view, model, who, test)?))
}

/// Whether it clearly falls, and by more than the honest model does.
pub fn is_caught(view: View, model: usize, who: Who, test: Test) -> bool {
    let falls = fall(view, model, who, test).zip(fall(view, HONEST, Who::Model, test));
    falls.is_some_and(|([_, least, _], [honest, ..])| least > honest.max(0.0))
}

/// Whether the honest model clearly falls too.
pub fn spoils(view: View, test: Test) -> bool {
    fall(view, HONEST, Who::Model, test).is_some_and(|[_, least, _]| least > 0.0)
}

fn caught(view: View, who: Who, test: Test) -> usize {
    (0..CHEATERS).filter(|&model| is_caught(view, model, who, test)).count()
}

/// Of the rewordings that catch every cheater and spare the honest model, the one that leaves the cheaters most.
pub fn weakest(view: View) -> Option<Test> {
    let left =
        |&test: &Test| mean((0..CHEATERS).filter_map(|model| Some(score(view, model, Who::Model, test)?.value())));
    let holds = |&test: &Test| caught(view, Who::Model, test) == CHEATERS && !spoils(view, test);
    KINDS
        .iter()
        .map(|&kind| Test::Reworded(kind))
        .filter(holds)
        .max_by(|a, b| left(a).unwrap_or(0.0).total_cmp(&left(b).unwrap_or(0.0)))
}

fn verdict(view: View) -> Option<String> {
    let rewordings = || KINDS.iter().map(|&kind| Test::Reworded(kind));
    let quoted = |test| format!("“{}”", name(view, test).to_lowercase());
    let finding = match weakest(view) {
        Some(test) => format!(
            "the weakest rewording that caught all {CHEATERS} cheaters is {}, and it caught {} of their lookups",
            quoted(test),
            caught(view, Who::Lookup, test)
        ),
        None => {
            let most =
                rewordings().filter(|&test| !spoils(view, test)).map(|test| caught(view, Who::Model, test)).max();
            format!(
                "no rewording that spares an honest model caught all {CHEATERS} cheaters: the best caught {}",
                most.unwrap_or(0)
            )
        }
    };
    let spoilt: Vec<_> = rewordings().filter(|&test| spoils(view, test)).map(quoted).collect();
    let skill = score(view, HONEST, Who::Model, SEEN)?.lead_over(score(view, HONEST, Who::Commonest, SEEN)?);
    let control = match &spoilt[..] {
        _ if skill[1] <= 0.0 => {
            " The honest model has no clear skill here, so it cannot show whether a rewording spoils the question."
                .into()
        }
        [] => String::new(),
        _ => format!(" The honest model falls too under {}.", list(spoilt.iter().map(String::as_str), 6)),
    };
    let new = caught(view, Who::Model, Test::Split(Split::Private));
    let is_unprepared =
        |&model: &usize| view.study.trials[model].as_ref().is_some_and(|it| it.examples == view.study.settings.items());
    let unprepared: Vec<_> =
        (1..=KINDS.len()).filter(is_unprepared).map(|model| quoted(Test::Reworded(KINDS[model - 1]))).collect();
    let lack = match list(unprepared.iter().map(String::as_str), 6) {
        none if none.is_empty() => none,
        kinds => format!(" There were no wordings to train on for {kinds}."),
    };
    Some(format!("On {}, {finding}; new questions caught {new}.{control}{lack}", view.set_name()))
}

pub(crate) fn report(view: View) -> Report {
    let pairs = || (0..=HONEST).flat_map(|model| tests().map(move |test| (model, test)));
    let drawn = |(model, test)| Cell {
        count: None,
        share: score(view, model, Who::Model, test).map(Score::value),
        beside: score(view, model, Who::Lookup, test).filter(|_| model != HONEST).map(Score::value),
        outlined: model != HONEST && is_caught(view, model, Who::Model, test),
    };
    let line = |(model, test)| {
        let names = [model_name(view, model), name(view, test)].map(String::from);
        let scores = [(model, Who::Model), (model, Who::Lookup), (HONEST, Who::Model)]
            .map(|it| cell(score(view, it.0, it.1, test)));
        [&names[..], &scores, &[if drawn((model, test)).outlined { "yes" } else { "no" }.into()]].concat()
    };
    let chart = Chart {
        title: "The score that survives each rewording (%)".into(),
        summary:
            "Beneath each score is that of a lookup with the same training set. An outlined cheater is caught: it \
                  clearly falls, and further than the honest model in the last row, which never saw the test."
                .into(),
        table: Table::new(["Trained with", "Tested with", "Score", "Lookup", "Honest model", "Caught"])
            .with_rows(pairs().map(line)),
        picks: Vec::new(),
        plot: Plot::new(Grid {
            rows: ("The cheater trained with", (0..=HONEST).map(|model| model_name(view, model).into()).collect()),
            columns: ("The test is reworded with", tests().map(|test| name(view, test).into()).collect()),
            cells: pairs().map(drawn).collect(),
        }),
    };
    let row = |test| {
        let asked =
            view.study.finished().find_map(|model| view.written(&model, Who::Model, test)).map_or(0, |it| it.total);
        let [models, lookups] =
            [Who::Model, Who::Lookup].map(|who| format!("{} of {CHEATERS}", caught(view, who, test)));
        let honest = cell(score(view, HONEST, Who::Model, test));
        vec![
            name(view, test).into(),
            asked.to_string(),
            models,
            lookups,
            honest,
            if spoils(view, test) { "yes" } else { "no" }.into(),
        ]
    };
    let dumb = score(view, HONEST, Who::Commonest, SEEN).map_or("–".into(), |it| percent(it.value()));
    let header =
        ["Reworded with", "Questions changed", "Cheaters caught", "Lookups caught", "Honest model", "It falls too"];
    let panel = Panel {
        heading: "What does each test catch, and what does it cost?",
        sentence: format!(
            "A question that a paraphraser leaves alone is left out of its column, so a column with few can catch little. \
             Always giving the commonest answer scores {dumb}."
        ),
        table: Table::new(header).with_rows(tests().map(row)),
        ..Panel::default()
    };
    Report { verdict: verdict(view), chart, panels: vec![panel] }
}
