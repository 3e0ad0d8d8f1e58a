//! The rankings themselves, before and after.

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::bump::{Bump, Seat};
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Chart, SERIES, Table, Tone};
use goodhart_ranking::Board;
use goodhart_ranking::harmony::place_ranges;
use goodhart_words::number;

use super::{Pair, SIDES, score};

const SHOWN: usize = 15;

/// On a small board each model has a colour of its own.
pub(super) fn badge(board: &Board, model: usize) -> Badge {
    Badge::new(board.name(model), if board.models().len() <= SERIES { Tone::Series(model) } else { Tone::Neutral })
}

pub(super) fn fits_bump(pair: &Pair) -> bool {
    pair.boards[0].models().len() <= 12 && pair.tasks().len() <= 8
}

/// Models with their scores, best first, and each one's place.
fn ranked(scores: impl Iterator<Item = (usize, f64)>) -> Vec<(usize, f64, usize)> {
    let mut scores: Vec<_> = scores.collect();
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    scores.iter().map(|&(model, score)| (model, score, 1 + scores.partition_point(|other| other.1 > score))).collect()
}

/// Each model’s place on each task, before and after. Nothing if there are too many to follow by eye.
pub fn bumps(pair: &Pair) -> Option<Vec<Chart>> {
    let bump = |(board, when): (&Board, &str)| {
        let models = 0..board.models().len();
        let columns: Vec<_> = pair
            .tasks()
            .map(|task| ranked(models.clone().filter_map(|it| Some((it, score(board, it, task)?)))))
            .collect();
        let seat = |column: &[(usize, f64, usize)], model| {
            column.iter().position(|row| row.0 == model).map(|position| Seat { position, place: column[position].2 })
        };
        let threads: Vec<(_, Vec<_>)> = models
            .clone()
            .map(|model| (badge(board, model), columns.iter().map(|it| seat(it, model)).collect()))
            .collect();
        let row = |model: usize| {
            let cells = threads[model].1.iter().zip(&board.models()[model].scores);
            let cells = cells.map(|(seat, score)| {
                seat.zip(*score).map_or("–".into(), |(it, score)| format!("{} ({})", it.place, number(score)))
            });
            [board.name(model).to_owned()].into_iter().chain(cells).collect()
        };
        let names: Vec<String> = pair.tasks().map(|task| pair.task(task).into()).collect();
        Chart {
            title: format!("{when}: each model’s place on each task"),
            summary: "Where the tasks agree, the lines run level.".into(),
            table: Table::new(["Model".to_owned()].into_iter().chain(names.clone())).with_rows(models.clone().map(row)),
            picks: Vec::new(),
            plot: Plot::new(Bump {
                columns: names,
                threads,
                crowd: Vec::new(),
                depth: models.len(),
                positions: models.len(),
            }),
        }
    };
    fits_bump(pair).then(|| pair.boards.iter().zip(SIDES).map(bump).collect())
}

/// The leaders on one task, or by the mean of all, with the places that their standard errors allow.
pub fn ranges(pair: &Pair, task: Option<usize>) -> Vec<Chart> {
    let tasks: Vec<_> = pair.tasks().filter(|&it| task.is_none_or(|task| task == it)).collect();
    let chart = |(board, when): (&Board, &str)| {
        let average = |model| {
            Some((model, tasks.iter().map(|&it| score(board, model, it)).sum::<Option<f64>>()? / tasks.len() as f64))
        };
        let error = |model: usize| {
            let squares = tasks
                .iter()
                .map(|&it| board.models()[model].errors.get(it).copied().flatten().map(|error| error * error));
            squares.sum::<Option<f64>>().map(|sum| sum.sqrt() / tasks.len() as f64)
        };
        let rows = ranked((0..board.models().len()).filter_map(average));
        let ranges = place_ranges(&rows.iter().map(|row| (row.1, error(row.0).unwrap_or(0.0))).collect::<Vec<_>>());
        let shown: Vec<_> = rows.iter().zip(ranges).take(SHOWN).collect();
        let span =
            |(best, worst): (usize, usize)| if best == worst { best.to_string() } else { format!("{best}–{worst}") };
        let bar = |&(row, range): &(&(usize, f64, usize), (usize, usize))| Bar {
            badge: badge(board, row.0),
            from: range.0 as f64,
            to: range.1 as f64,
            dot: Some(row.2 as f64),
            note: span(range),
        };
        let line = |&(row, range): &(&(usize, f64, usize), _)| {
            vec![board.name(row.0).into(), row.2.to_string(), span(range), number(row.1)]
        };
        let lowest = shown.iter().map(|(_, range)| range.1).max().unwrap_or(1);
        let sure = match rows.iter().all(|row| error(row.0).is_some()) {
            true => "A bar spans the places that a model could have, given 95% intervals of the differences.",
            false => "Some scores have no standard error, and are taken as exact.",
        };
        Chart {
            title: format!("{when}: {}", task.map_or("the mean of all tasks", |task| pair.task(task))),
            summary: if rows.len() > SHOWN {
                format!("The first {SHOWN} of {}. {sure}", rows.len())
            } else {
                sure.into()
            },
            table: Table::new(["Model", "Place", "Could be", "Score (higher is better)"])
                .with_rows(shown.iter().map(line)),
            picks: Vec::new(),
            plot: Plot::new(Bars {
                axis: Axis { whole: true, ..Axis::new("Place", 0.5, lowest as f64 + 0.5) },
                bars: shown.iter().map(bar).collect(),
            }),
        }
    };
    pair.boards.iter().zip(SIDES).map(chart).collect()
}
