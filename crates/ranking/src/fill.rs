//! Fills gaps from the most similar models, as Zhang and Hardt do before measuring diversity.

use crate::Scores;
use crate::ranks::{best_first, mean, ties};

const NEIGHBOURS: usize = 5;

/// The columns, with each gap set to the mean score of the five nearest models that have one.
pub(crate) fn filled_columns(scores: &Scores) -> Vec<Vec<f64>> {
    let given = scores.columns();
    let mut filled = given.clone();
    for (row, cells) in scores.rows().enumerate().filter(|(_, cells)| cells.iter().any(|cell| cell.is_nan())) {
        let nearness: Vec<_> = scores.rows().map(|other| -distance(cells, other)).collect();
        let nearest = best_first(&nearness);
        for (given, filled) in given.iter().zip(&mut filled).filter(|(given, _)| given[row].is_nan()) {
            let donors: Vec<_> = nearest.iter().copied().filter(|&donor| !given[donor].is_nan()).collect();
            filled[row] = borrowed(given, &donors, &nearness).unwrap_or_else(|| mean(given.iter().copied()));
        }
    }
    filled
}

/// Euclidean, over the tasks that both have and scaled up to all of them. NaN if they share none.
fn distance(first: &[f64], second: &[f64]) -> f64 {
    (mean(first.iter().zip(second).map(|(a, b)| (a - b) * (a - b))) * first.len() as f64).sqrt()
}

/// Donors that tie for the last seats share them, since any choice among them would depend on their order.
fn borrowed(column: &[f64], donors: &[usize], nearness: &[f64]) -> Option<f64> {
    let seated = ties(donors, nearness).take_while(|&(ahead, _)| ahead < NEIGHBOURS);
    let sum: f64 = seated
        .map(|(ahead, tied)| tied.len().min(NEIGHBOURS - ahead) as f64 * mean(tied.iter().map(|&donor| column[donor])))
        .sum();
    (!donors.is_empty()).then(|| sum / donors.len().min(NEIGHBOURS) as f64)
}
