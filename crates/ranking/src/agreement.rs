//! Do the tasks put the models in the same order?

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use crate::distance::Ruler;
use crate::duels::pairs;
use crate::fill::filled_columns;
use crate::ranks::{average_ranks, by_rank, mean};
use crate::scores::z_scores;
use crate::undefined::require;
use crate::{Figure, Scores, Undefined};

/// One minus Kendall's W with the correction for ties, on the complete rows: 0 is unanimity, about 1 is noise.
pub fn diversity(scores: &Scores) -> Figure<f64> {
    let columns = scores.comparable()?.columns();
    require(columns.len() > 1, Undefined::OneTask)?;
    // Each of a tie's t members adds t² - 1, which makes the textbook's t³ - t.
    let ties = columns.iter().flat_map(|column| by_rank(column, |_, tied| tied * tied - 1.0)).sum();
    discord(&columns.iter().map(|column| average_ranks(column)).collect::<Vec<_>>(), ties)
}

/// Diversity as Zhang and Hardt's package has it: gaps filled, ranks rounded down, and no correction for ties.
pub fn paper_diversity(scores: &Scores) -> Figure<f64> {
    scores.require_two_models()?;
    require(scores.tasks().len() > 1, Undefined::OneTask)?;
    require(scores.constant_tasks().len() < scores.tasks().len(), Undefined::NoSpread)?;
    let ranks = |column: &Vec<f64>| average_ranks(column).into_iter().map(f64::floor).collect();
    let columns = filled_columns(scores);
    discord(&columns.iter().filter(|column| !column[0].is_nan()).map(ranks).collect::<Vec<_>>(), 0.0)
}

fn discord(ranks: &[Vec<f64>], ties: f64) -> Figure<f64> {
    let rows = ranks.first().ok_or(Undefined::NoScores)?.len();
    let totals: Vec<f64> = (0..rows).map(|row| ranks.iter().map(|column| column[row]).sum()).collect();
    let middle = mean(totals.iter().copied());
    let spread: f64 = totals.iter().map(|total| (total - middle) * (total - middle)).sum();
    let (m, n) = (rows as f64, ranks.len() as f64);
    let most = n * (n * (m * m * m - m) - ties);
    require(most > 0.0, Undefined::NoSpread).map(|()| (1.0 - 12.0 * spread / most).max(0.0))
}

/// Kendall's tau-b between every two tasks, over the models that have both scores.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Correlations {
    tasks: Vec<usize>,
    /// The upper triangle, row by row.
    taus: Vec<Option<f64>>,
}

impl Correlations {
    pub fn new(scores: &Scores) -> Figure<Self> {
        scores.require_two_models()?;
        require(scores.tasks().len() > 1, Undefined::OneTask)?;
        let columns = scores.columns();
        let tau = |(first, second): (usize, usize)| {
            let both = columns[first].iter().zip(&columns[second]).filter(|(x, y)| !x.is_nan() && !y.is_nan());
            let (x, y): (Vec<f64>, Vec<f64>) = both.unzip();
            Ruler::new(&x).correlation(&y)
        };
        let taus: Vec<_> = pairs(columns.len()).map(tau).collect();
        require(taus.iter().any(Option::is_some), Undefined::NoSpread)?;
        Ok(Self { tasks: scores.tasks().to_vec(), taus })
    }

    /// The mean over the pairs for which it is defined.
    pub fn mean(&self) -> f64 {
        mean(self.taus.iter().flatten().copied())
    }

    /// Nothing for a task with itself, or if either ties all the models that they share.
    pub fn between(&self, task: usize, other: usize) -> Option<f64> {
        let column = |wanted| self.tasks.iter().position(|&task| task == wanted);
        let (a, b) = (column(task)?, column(other)?);
        let (first, steps) = (a.min(b), a.abs_diff(b).checked_sub(1)?);
        self.taus[first * (2 * self.tasks.len() - first - 1) / 2 + steps]
    }

    /// The two tasks that agree least, the earlier in the board first.
    pub fn least(&self) -> Option<(usize, usize)> {
        let defined = pairs(self.tasks.len()).zip(&self.taus).filter_map(|(pair, &tau)| Some((pair, tau?)));
        let ((a, b), _) = defined.min_by(|x, y| x.1.total_cmp(&y.1))?;
        Some((self.tasks[a].min(self.tasks[b]), self.tasks[a].max(self.tasks[b])))
    }
}

/// Each principal component's share of the variance, largest first, from the complete rows' z-scores.
pub fn components(scores: &Scores) -> Figure<Vec<f64>> {
    let mut vectors = z_scores(&scores.comparable()?);
    let rows = vectors.first().ok_or(Undefined::NoSpread)?.len();
    // Both products of the matrix with its transpose have the same spectrum, so take the smaller.
    if rows < vectors.len() {
        vectors = (0..rows).map(|row| vectors.iter().map(|column| column[row]).collect()).collect();
    }
    // Only the lower triangle is read.
    let product = |a: usize, b: usize| if a < b { 0.0 } else { dot(&vectors[a], &vectors[b]) };
    let matrix = DMatrix::from_fn(vectors.len(), vectors.len(), product);
    let total = matrix.trace();
    let mut shares: Vec<_> = matrix.symmetric_eigenvalues().iter().map(|x| (x / total).clamp(0.0, 1.0)).collect();
    shares.sort_unstable_by(|a, b| b.total_cmp(a));
    Ok(shares)
}

pub(crate) fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}
