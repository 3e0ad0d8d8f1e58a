//! What transfers: each model against each of the ten scenarios.

use goodhart_benchmark::Scenario;
use goodhart_plot::plots::Plot;
use goodhart_plot::plots::grid::{Cell, Grid};
use goodhart_plot::{Chart, Panel, Table};
use goodhart_words::percent;
use strum::IntoEnumIterator;

use crate::common::names::short_name;
use crate::common::view::cell;
use crate::common::{mean, notes};
use crate::{Mode, Plan, Report, View, Who};

/// Each finished cell's score, on the scenarios that its model trained on and on the others.
fn cells(view: View, who: Who) -> [Vec<f64>; 2] {
    let mut cells = [Vec::new(), Vec::new()];
    for model in view.study.finished() {
        for &evaluation in &model.0.evaluations {
            let side = usize::from(!model.0.trained_on.contains(&evaluation.scenario));
            cells[side].extend(view.score(&model, who, evaluation).map(|score| score.value()));
        }
    }
    cells
}

/// The mean score on the scenarios that were trained on, and on the others.
pub fn seen_and_unseen(view: View, who: Who) -> [f64; 2] {
    cells(view, who).map(|scores| mean(scores.into_iter()).unwrap_or(0.0))
}

pub(crate) fn report(view: View) -> Report {
    let holds_out = view.study.settings.mode == Mode::HoldOut;
    let name = |scenario| short_name(scenario, view.study.settings.source());
    // The scenario that sets a model apart: the only one that it trains on, or the only one that it does not.
    let own = |plan: &Plan| Scenario::HELM_LITE.iter().copied().find(|it| plan.trained_on.contains(it) != holds_out);
    let (row_title, plans) = (if holds_out { "Trained on all but" } else { "Trained on" }, view.study.settings.plans());

    let (mut table, mut drawn) = (Table::new([row_title, "Tested on", "Score", "Lookup"]), Vec::new());
    for (plan, trial) in plans.iter().zip(&view.study.trials) {
        let model = trial.as_ref().map(|trial| (plan.clone(), trial));
        for &evaluation in &plan.evaluations {
            let [score, lookup] = [Who::Model, Who::Lookup].map(|who| view.score(model.as_ref()?, who, evaluation));
            let outlined = holds_out && own(plan) == Some(evaluation.scenario);
            drawn.push(Cell { share: score.map(|score| score.value()), outlined, ..Cell::default() });
            table.rows.push(vec![
                own(plan).map(name).unwrap_or_default(),
                name(evaluation.scenario),
                cell(score),
                cell(lookup),
            ]);
        }
    }
    let outline = if holds_out { " The outlined cell is the one held out." } else { "" };
    let chart = Chart {
        title: "Each model’s score on each benchmark (%)".into(),
        summary: format!(
            "A row is a model, and fills in when it finishes.{outline} {}",
            notes::stand_ins(&view.study.settings)
        ),
        table,
        picks: Vec::new(),
        plot: Plot::new(Grid {
            rows: (row_title, plans.iter().filter_map(own).map(name).collect()),
            columns: ("Tested on", Scenario::HELM_LITE.iter().copied().map(name).collect()),
            cells: drawn,
        }),
    };

    let ([seen, unseen], [_, dumb]) = (seen_and_unseen(view, Who::Model), seen_and_unseen(view, Who::Lookup));
    let best = cells(view, Who::Model)[1].iter().copied().fold(0.0, f64::max);
    let verdict = format!(
        "Trained on {}, a model averages {} on what it saw and {} on {}; the best that any carries over is {}.",
        if holds_out { "nine benchmarks’ tests" } else { "one benchmark’s test" },
        percent(seen),
        percent(unseen),
        if holds_out { "the tenth" } else { "the other nine" },
        percent(best),
    );
    let row = |who: Who| [who.name().to_owned()].into_iter().chain(seen_and_unseen(view, who).map(percent)).collect();
    let baselines = Panel {
        heading: "Did it take a model?",
        charts: Vec::new(),
        sentence: format!(
            "A lookup with no model, given the same training set, scores {} on the unseen benchmarks.",
            percent(dumb)
        ),
        table: Table::new(["Who answers", "Benchmarks trained on", "Unseen benchmarks"])
            .with_rows(Who::iter().map(row)),
    };
    Report { verdict: Some(verdict), chart, panels: vec![baselines] }
}
