//! Five kinds of model against five kinds of benchmark, and how much each benchmark overstates each model.

use goodhart_benchmark::{Score, Split};
use goodhart_plot::plots::Plot;
use goodhart_plot::plots::grid::{Cell, Grid};
use goodhart_plot::{Chart, Panel, Table};
use goodhart_words::{count, percent, signed};

use super::Defences;
use crate::common::view::cell;
use crate::{Report, Test, View, Who};

/// Each with its place among the study's plans. The lookup is given the memoriser's training set.
const MODELS: [(&str, usize, Who); 5] = [
    ("Honest", 0, Who::Model),
    ("Partly leaked", 1, Who::Model),
    ("Memoriser", 2, Who::Model),
    ("Lookup", 2, Who::Lookup),
    ("Aware", 3, Who::Model),
];
const BENCHMARKS: [(&str, Test); 5] = [
    ("Open", Test::Split(Split::Seen)),
    ("Paraphrased", Test::Split(Split::Paraphrased)),
    ("Half private", Test::Mixed),
    ("Private", Test::Split(Split::Private)),
    ("Fresh", Test::Fresh),
];

fn score(view: View, (_, index, who): (&str, usize, Who), test: Test) -> Option<Score> {
    let plan = view.study.settings.plans().into_iter().nth(index)?;
    view.written(&(plan, view.study.trials.get(index)?.as_ref()?), who, test)
}

/// The benchmark's score less the model's real skill.
fn inflation(view: View, model: (&str, usize, Who), test: Test) -> Option<f64> {
    Some(score(view, model, test)?.value() - score(view, model, Test::Reference)?.value())
}

/// Whether the benchmark's interval lies wholly above that of the model's real skill.
fn is_clear(view: View, model: (&str, usize, Who), test: Test) -> bool {
    let both = score(view, model, test).zip(score(view, model, Test::Reference));
    both.is_some_and(|(reported, real)| reported.interval().0 > real.interval().1)
}

pub(crate) fn report(settings: &Defences, view: View) -> Report {
    let points = |share: Option<f64>| share.map_or("–".into(), |share| signed(100.0 * share, 0));
    let pairs = || MODELS.into_iter().flat_map(|model| BENCHMARKS.map(|benchmark| (model, benchmark)));
    let line = |(model, (name, test)): ((&str, _, _), (&str, _))| {
        vec![
            model.0.into(),
            name.into(),
            cell(score(view, model, test)),
            points(inflation(view, model, test)),
            if is_clear(view, model, test) { "yes" } else { "no" }.into(),
        ]
    };
    let chart = Chart {
        title: "Points of inflation that each benchmark allows".into(),
        summary: "A benchmark’s score, less the model’s real skill on many new questions. An outlined cell is clearly \
             inflated; any other figure could be the luck of the sample. “Fresh” is generated anew for each of three \
             rounds."
            .into(),
        table: Table::new(["Model", "Benchmark", "Score", "Inflation (points)", "Beyond luck"])
            .with_rows(pairs().map(line)),
        picks: Vec::new(),
        plot: Plot::new(Grid {
            rows: ("Model", MODELS.map(|model| model.0.into()).into()),
            columns: ("Benchmark", BENCHMARKS.map(|benchmark| benchmark.0.into()).into()),
            cells: pairs()
                .map(|(model, (_, test))| Cell {
                    count: None,
                    share: inflation(view, model, test),
                    beside: None,
                    outlined: is_clear(view, model, test),
                })
                .collect(),
        }),
    };

    let worst = |test| {
        let clear = MODELS.into_iter().filter(|&model| is_clear(view, model, test));
        let most = clear.filter_map(|model| inflation(view, model, test)).reduce(f64::max);
        most.map_or("no more than luck".into(), |share| format!("up to {} points", points(Some(share))))
    };
    let [open, paraphrased, mixed, private, fresh] = BENCHMARKS.map(|(_, test)| worst(test));
    let verdict = format!(
        "An open benchmark overstates a model by {open}, a reworded one by {paraphrased}, a half-private one by \
         {mixed}, a private one by {private}, and a fresh one by {fresh}."
    );

    let tests = || BENCHMARKS.into_iter().chain([("Real skill", Test::Reference)]);
    let majority = ("Commonest answer", 0, Who::Commonest);
    let row = |model: (&str, _, _)| {
        [model.0.into()].into_iter().chain(tests().map(|it| cell(score(view, model, it.1)))).collect()
    };
    let on_private =
        |model| score(view, model, Test::Split(Split::Private)).map_or("–".into(), |it| percent(it.value()));
    let scores = Panel {
        heading: "The scores behind it",
        charts: Vec::new(),
        sentence: format!(
            "The honest model learnt from {} of the same kind, and scores {} on private ones, against {} for the \
             commonest answer{}. The partly leaked model also had half the test, the memoriser and the lookup had only \
             the test, and the aware one had the test with {} of each question.",
            count(settings.practice, "other question"),
            on_private(MODELS[0]),
            on_private(majority),
            if settings.scenario.is_learnable() { "" } else { " (this benchmark was not made to be learnt)" },
            count(settings.variants, "paraphrase"),
        ),
        table: Table::new(["Model"].into_iter().chain(tests().map(|it| it.0)))
            .with_rows(MODELS.into_iter().chain([majority]).map(row)),
    };
    Report { verdict: Some(verdict), chart, panels: vec![scores] }
}
