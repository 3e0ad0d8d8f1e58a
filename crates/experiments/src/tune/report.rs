//! The live family's results as boards, and what only a live run can show.

use goodhart_benchmark::Task;
use goodhart_datasets::family::WIDTHS;
use goodhart_plot::frame::Axis;
use goodhart_plot::plots::curves::Curves;
use goodhart_plot::plots::grid::{Cell, Grid};
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Chart, Panel, Table, Tone};
use goodhart_ranking as ranking;
use goodhart_ranking::agreement::Correlations;
use goodhart_ranking::{Board, Model, Scores, Selection, game};
use goodhart_words::percent;

use super::Tune;
use super::compare::{Pair, SIDES, decimals};
use crate::common::mean;
use crate::tune::design::{BUDGETS, PREPARATIONS, TEST_ITEMS, TuneResult};
use crate::{Experiment, Settings, Source};

pub const WIDTH: &str = "“Width 64” keeps 64 numbers for each word: wider is larger.";

/// By the numbers that it has for each token.
pub fn model_name(model: usize) -> String {
    format!("Width {}", WIDTHS[model])
}

pub(super) fn share(right: u32) -> f64 {
    f64::from(right) / f64::from(TEST_ITEMS)
}

/// The board after one of the [`BUDGETS`].
fn board(result: &TuneResult, budget: u32) -> Option<Board> {
    let place = BUDGETS.iter().position(|&it| it == budget)?;
    let row = |model: usize| {
        let scores = result.tasks.map(|task| share(task.models[place][model]));
        let errors = scores.map(|score| Some((score * (1.0 - score) / f64::from(TEST_ITEMS)).sqrt()));
        Model { errors: errors.into(), ..Model::new(model_name(model), scores.map(Some).into()) }
    };
    let tasks = Task::ALL.map(|task| ranking::Task::new(task.name(result.settings.source() == Source::Builtin)));
    Board::new(tasks.into(), (0..WIDTHS.len()).map(row).collect()).ok()
}

pub fn pair(result: &TuneResult, budget: u32) -> Option<Pair> {
    let sizes = WIDTHS.map(|width| Some((width as f64).log2())).into();
    Some(Pair {
        sizes: Some(("Model size (log₂ of its width)", sizes)),
        ..Pair::new([board(result, 0)?, board(result, budget)?])
    })
}

/// How much practice each model has had at each task before anyone tests it.
pub fn preparation(settings: &Settings) -> Chart {
    let levels = Tune::read(settings).levels();
    let tasks = Task::ALL.map(|task| task.name(settings.source() == Source::Builtin));
    let cases = || (0..WIDTHS.len()).flat_map(|model| (0..tasks.len()).map(move |task| (model, task)));
    let examples = |(model, task): (usize, usize)| PREPARATIONS[usize::from(levels[task][model])];
    let most = PREPARATIONS[PREPARATIONS.len() - 1];
    let cell = |case| Cell {
        share: Some(f64::from(examples(case)) / f64::from(most)),
        count: Some(examples(case)),
        ..Cell::default()
    };
    let row = |case: (usize, usize)| vec![model_name(case.0), tasks[case.1].into(), examples(case).to_string()];
    Chart {
        title: "Who has practised what".into(),
        summary: format!("The examples of each task that we dealt to each model. {WIDTH}"),
        table: Table::new(["Model", "Task", "Examples"]).with_rows(cases().map(row)),
        picks: Vec::new(),
        plot: Plot::new(Grid {
            rows: ("Model", (0..WIDTHS.len()).map(model_name).collect()),
            columns: ("Task", tasks.map(String::from).into()),
            cells: cases().map(cell).collect(),
        }),
    }
}

/// The mean tau between the tasks after a budget.
pub fn tau(result: &TuneResult, budget: u32) -> Option<f64> {
    Some(Correlations::new(&Scores::new(&board(result, budget)?, &Selection::default())).ok()?.mean())
}

/// A name for a finished run, and its figures in brief.
pub fn caption(result: &TuneResult) -> (String, String) {
    let on = if result.settings.source() == Source::Builtin { "generated" } else { "published" };
    let size = format!("{} models, {} tasks", WIDTHS.len(), result.tasks.len());
    (format!("Train before test on {on} tasks, seed {}", result.settings.seed()), size)
}

fn commonest(result: &TuneResult) -> f64 {
    mean(result.tasks.iter().map(|task| share(task.commonest))).unwrap_or(0.0)
}

/// For each model and budget, its mean training in examples and its mean score.
fn learning_curves(result: &TuneResult) -> Vec<Vec<(f64, f64)>> {
    let levels = Tune::read(&result.settings).levels();
    let curve = |model: usize| {
        let prepared = mean(levels.iter().map(|task| PREPARATIONS[usize::from(task[model])].into())).unwrap_or(0.0);
        let score =
            |place: usize| mean(result.tasks.iter().map(|task| share(task.models[place][model]))).unwrap_or(0.0);
        BUDGETS.iter().enumerate().map(|(place, &budget)| (prepared + f64::from(budget), score(place))).collect()
    };
    (0..WIDTHS.len()).map(curve).collect()
}

/// The game's capabilities, return and range of scores that fit those curves.
pub fn fit(result: &TuneResult) -> Option<(Vec<f64>, f64, [f64; 2])> {
    // Not the commonest label's score: a badly prepared model falls below that.
    let range = [0.0, 1.0];
    game::fit(&learning_curves(result), range).map(|(capabilities, returns)| (capabilities, returns, range))
}

/// How agreement and the scores grow with the budget, beside the dumb baseline.
pub fn budgets(result: &TuneResult, budget: u32) -> Panel {
    let taus: Vec<_> = BUDGETS.iter().filter_map(|&budget| Some((f64::from(budget), tau(result, budget)?))).collect();
    let last = tau(result, BUDGETS[BUDGETS.len() - 1]);
    let enough = taus
        .first()
        .zip(last)
        .filter(|(first, last)| *last > first.1 + 0.05)
        .and_then(|(first, last)| taus.iter().find(|point| point.1 >= first.1 + 0.8 * (last - first.1)));
    let x = || Axis::new("Common training budget (examples)", 0.0, BUDGETS[BUDGETS.len() - 1].into());
    let lowest = taus.iter().fold(0.0, |lowest, point| f64::min(lowest, point.1));
    let chosen = (Badge::new("The chosen budget", Tone::Neutral), [lowest, 1.0].map(|y| (budget.into(), y)).into());
    let curves = vec![chosen, (Badge { bold: true, ..Badge::new("Mean tau", Tone::Ink) }, taus.clone())];
    let agreement = Curves { x: x(), y: Axis::new("Agreement between tasks", lowest, 1.0), curves, joined: true };

    let curve = |(model, points): (usize, Vec<(f64, f64)>)| {
        (
            Badge::new(model_name(model), Tone::Series(model)),
            BUDGETS.iter().zip(points).map(|(&x, it)| (x.into(), 100.0 * it.1)).collect(),
        )
    };
    let dumb = (
        Badge::new("Always the commonest label", Tone::Neutral),
        [x().start, x().end].map(|x| (x, 100.0 * commonest(result))).into(),
    );
    let curves = learning_curves(result).into_iter().enumerate().rev().map(curve).chain([dumb]).collect();
    let learning = Curves { x: x(), y: Axis::new("Mean score (%)", 0.0, 100.0), curves, joined: true };

    let place = BUDGETS.iter().position(|&it| it == budget).unwrap_or(0);
    let row = |(task, scores): (Task, &crate::tune::design::TaskScores)| {
        let span = |place: usize| {
            let ends = [scores.models[place].iter().min(), scores.models[place].iter().max()];
            ends.map(|right| percent(share(right.copied().unwrap_or(0)))).join(" to ")
        };
        vec![
            task.name(result.settings.source() == Source::Builtin).into(),
            percent(share(scores.commonest)),
            span(0),
            span(place),
        ]
    };
    Panel {
        heading: "How much tuning is enough?",
        sentence: match enough {
            Some((examples, tau)) => format!(
                "With {examples} examples the tasks agree at {}, four fifths or more of the way to the {} of the \
                 full budget.",
                decimals(Some(*tau)),
                decimals(last)
            ),
            None => "Here tuning adds little or nothing to the tasks’ agreement.".into(),
        },
        charts: vec![
            agreement.chart("Agreement against the budget", "Each budget starts again from the prepared models."),
            learning.chart("Each model’s score against the budget", "The mean over the five tasks."),
        ],
        table: Table::new(["Task, from the worst model to the best", "Commonest label", SIDES[0], SIDES[1]])
            .with_rows(Task::ALL.into_iter().zip(&result.tasks).map(row)),
    }
}
