//! How far the tasks agree with each other, and with perplexity.

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::heat::Heat;
use goodhart_plot::plots::swarm::Swarm;
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Chart, Panel, Table, Tone};
use goodhart_ranking::agreement::Correlations;
use goodhart_ranking::harmony::{Side, tau};
use goodhart_ranking::{Scores, Selection};
use goodhart_words::signed;

use super::{Pair, SIDES, decimals, places, score};
use crate::common::mean;

pub fn mean_tau(side: &Side) -> Option<f64> {
    side.correlations.as_ref().ok().map(|taus| taus.mean())
}

fn between(side: &Side, (first, second): (usize, usize)) -> Option<f64> {
    side.correlations.as_ref().ok()?.between(first, second)
}

fn pairs(pair: &Pair) -> impl Iterator<Item = (usize, usize)> {
    pair.tasks().flat_map(|second| (0..second).map(move |first| (first, second)))
}

/// How many pairs of tasks agree more after tuning, and how many can be compared.
pub fn rising_pairs(pair: &Pair, sides: &[Side; 2]) -> (usize, usize) {
    let both: Vec<_> =
        pairs(pair).filter_map(|tasks| between(&sides[0], tasks).zip(between(&sides[1], tasks))).collect();
    (both.iter().filter(|(before, after)| after > before).count(), both.len())
}

pub(super) fn matrices(pair: &Pair, sides: &[Side; 2]) -> Vec<Chart> {
    // Tasks of one category stand together.
    let mut order: Vec<_> = pair.tasks().collect();
    order.sort_by_key(|&task| pair.categories.get(task));
    let matrix = |(side, when): (&Side, &str)| {
        let cells: Vec<_> = pairs(pair).map(|(a, b)| (a, b, between(side, (order[a], order[b])))).collect();
        let row = |&(a, b, tau): &(usize, usize, _)| {
            vec![pair.task(order[a]).into(), pair.task(order[b]).into(), decimals(tau)]
        };
        let names = order.iter().map(|&task| pair.task(task).into()).collect();
        Chart {
            title: format!("{when}: agreement between tasks"),
            summary: format!("The mean over all pairs is {}.", decimals(mean_tau(side))),
            table: Table::new(["Task", "Against", "Tau"]).with_rows(cells.iter().map(row)),
            picks: Vec::new(),
            plot: Plot::new(Heat {
                names,
                pairs: cells,
                chosen: None,
                legend: "How alike the two orders are (Kendall’s tau)",
            }),
        }
    };
    sides.iter().zip(SIDES).map(matrix).collect()
}

/// A dot for each pair of tasks, before tuning and, if it is `tuned`, after. Also the two means.
pub fn spread(pair: &Pair, tuned: bool) -> Option<(Chart, [f64; 2])> {
    let sides = pair.boards.each_ref().map(|board| Correlations::new(&Scores::new(board, &Selection::default())).ok());
    let [Some(before), Some(after)] = sides else { return None };
    let sides = &[&before, &after][..1 + usize::from(tuned)];
    let lane = |(side, when): (&&Correlations, _)| (when, pairs(pair).map(|(a, b)| side.between(a, b)).collect());
    let row = |(a, b)| {
        let name = format!("{} and {}", pair.task(a), pair.task(b));
        [name].into_iter().chain(sides.iter().map(|side| decimals(side.between(a, b)))).collect()
    };
    let lowest = pairs(pair).filter_map(|(a, b)| before.between(a, b)).fold(0.0, f64::min);
    let chart = Chart {
        title: "How alike two benchmarks rank the models".into(),
        summary: format!(
            "Each dot is a pair of the {} benchmarks. At 1 they agree on every model.",
            pair.tasks().len()
        ),
        table: Table::new(["Benchmarks"].iter().chain(&SIDES[..sides.len()]).copied()).with_rows(pairs(pair).map(row)),
        picks: Vec::new(),
        plot: Plot::new(Swarm {
            axis: Axis::new("Agreement (tau)", lowest, 1.0),
            lanes: sides.iter().zip(SIDES).map(lane).collect(),
        }),
    };
    Some((chart, [before.mean(), after.mean()]))
}

/// A line for each task from its figure before tuning to a dot at its figure after, the lowest first.
pub(super) fn shifts(pair: &Pair, title: &str, axis: &str, figure: impl Fn(usize, usize) -> Option<f64>) -> Chart {
    let mut rows: Vec<_> =
        pair.tasks().filter_map(|task| Some((pair.task(task), figure(0, task)?, figure(1, task)?))).collect();
    rows.sort_by(|a, b| a.1.total_cmp(&b.1));
    let bar = |&(name, before, after): &(&str, f64, f64)| Bar {
        badge: Badge::new(name, Tone::Series(usize::from(after >= before))),
        from: before.min(after),
        to: before.max(after),
        dot: Some(after),
        note: String::new(),
    };
    let line = |&(name, before, after): &(&str, f64, f64)| vec![name.into(), signed(before, 3), signed(after, 3)];
    Chart {
        title: title.into(),
        summary: "Each line runs from testing directly to a dot after tuning.".into(),
        table: Table::new(["Task", SIDES[0], SIDES[1]]).with_rows(rows.iter().map(line)),
        picks: Vec::new(),
        plot: Plot::new(Bars {
            axis: Axis::around(axis, rows.iter().flat_map(|row| [row.1, row.2])),
            bars: rows.iter().map(bar).collect(),
        }),
    }
}

pub(super) fn panel(pair: &Pair, sides: &[Side; 2]) -> Panel {
    let of_task = |side: usize, task| mean(pair.tasks().filter_map(|other| between(&sides[side], (task, other))));
    let odd = pair.tasks().filter_map(|task| Some((task, of_task(0, task)?))).min_by(|a, b| a.1.total_cmp(&b.1));
    let sentence = odd.map(|(task, before)| {
        format!(
            "Tested directly, “{}” agrees least with the other tasks, at {}; after tuning it is at {}.",
            pair.task(task),
            signed(before, 2),
            decimals(of_task(1, task))
        )
    });

    let mut categories = pair.categories.clone();
    categories.sort_unstable();
    categories.dedup();
    let cell = |a, b| {
        let belongs = |&(x, y): &(usize, usize)| [(a, b), (b, a)].contains(&(pair.categories[x], pair.categories[y]));
        sides
            .each_ref()
            .map(|side| decimals(mean(pairs(pair).filter(belongs).filter_map(|tasks| between(side, tasks)))))
            .join(" → ")
    };
    let row = |&a: &&'static str| [a.to_owned()].into_iter().chain(categories.iter().map(|&b| cell(a, b))).collect();
    let table = Table::new(["Mean tau, by category"].into_iter().chain(categories.clone()))
        .with_rows(categories.iter().map(row));

    // Where the main picture is the models' places, the matrices come here.
    let mut charts = if places::fits_bump(pair) { matrices(pair, sides) } else { Vec::new() };
    charts.push(shifts(pair, "Each task against the others", "Mean agreement (tau)", of_task));
    Panel { heading: "Which tasks disagreed?", sentence: sentence.unwrap_or_default(), charts, table }
}

/// A task's agreement with perplexity, on one side: the mean over the corpora.
fn with_perplexity(pair: &Pair, side: usize, task: usize) -> Option<f64> {
    let (board, corpora) = (&pair.boards[side], &pair.perplexity.as_ref()?[side]);
    let own = |row: usize| board.models().iter().position(|model| model.name == corpora.name(row));
    let points = |corpus| {
        (0..corpora.models().len())
            .filter_map(move |row| score(corpora, row, corpus).zip(score(board, own(row)?, task)))
    };
    mean((0..corpora.tasks().len()).filter_map(|corpus| tau(points(corpus))))
}

/// The mean of that over the tasks, before tuning and after.
pub fn perplexity_tau(pair: &Pair) -> [Option<f64>; 2] {
    [0, 1].map(|side| mean(pair.tasks().filter_map(|task| with_perplexity(pair, side, task))))
}

pub(super) fn perplexity(pair: &Pair) -> Option<Panel> {
    let (corpora, [before, after]) = (&pair.perplexity.as_ref()?[0], perplexity_tau(pair));
    Some(Panel {
        heading: "Does plain language modelling predict the tasks?",
        sentence: format!(
            "Ranking {} of the models by how well they predict new text (perplexity) agrees with a task’s ranking at \
             {} on average, and after tuning at {}.",
            corpora.models().len(),
            signed(before?, 3),
            signed(after?, 3)
        ),
        charts: vec![shifts(pair, "Each task against perplexity", "Agreement (tau)", |side, task| {
            with_perplexity(pair, side, task)
        })],
        ..Panel::default()
    })
}
