//! One side of a before-and-after pair of boards: how far its tasks agree, and what they have in common.

use serde::{Deserialize, Serialize};

use crate::agreement::{self, Correlations, dot};
use crate::distance::Ruler;
use crate::noise::{self, Mixer};
use crate::ranks::mean;
use crate::scores::z_scores;
use crate::{Figure, Scores, Undefined, crown};

/// Larger boards are refused, since every analysis here looks at all of one.
pub const MOST_MODELS: usize = 500;
pub const MOST_TASKS: usize = 64;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub correlations: Figure<Correlations>,
    /// Each principal component's share of the variance, largest first.
    pub shares: Figure<Vec<f64>>,
    pub first: Figure<Component>,
    /// Zhang and Hardt's cardinal sensitivity, as a distance.
    pub sensitivity: Figure<f64>,
    /// How many models some weighting of the tasks makes sole winner.
    pub can_be_first: Figure<usize>,
}

impl Side {
    pub fn new(scores: &Scores) -> Self {
        Self {
            correlations: Correlations::new(scores),
            shares: agreement::components(scores),
            first: Component::first(scores),
            sensitivity: Mixer::new(scores)
                .and_then(|mixer| noise::worst(&mixer, None))
                .map(|worst| worst.distance.tau),
            can_be_first: crown::can_be_first(scores, scores.models()).map(|(crowned, _)| crowned.len()),
        }
    }
}

/// The first principal component of the complete rows' z-scores, turned so that its loadings add up to more than 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Component {
    /// Each task that varies, and its weight. The weights' squares add up to 1.
    pub loadings: Vec<(usize, f64)>,
    /// Each complete model, and its place along the component.
    pub scores: Vec<(usize, f64)>,
}

impl Component {
    fn first(scores: &Scores) -> Figure<Self> {
        let complete = scores.comparable()?;
        let (columns, constant) = (z_scores(&complete), complete.constant_tasks());
        let tasks: Vec<_> = complete.tasks().iter().copied().filter(|task| !constant.contains(task)).collect();
        if tasks.is_empty() || tasks.len() != columns.len() {
            return Err(Undefined::NoSpread);
        }
        let product = |a: usize, b: usize| dot(&columns[a], &columns[b]);
        let eigen = nalgebra::DMatrix::from_fn(tasks.len(), tasks.len(), product).symmetric_eigen();
        let vector = eigen.eigenvectors.column(eigen.eigenvalues.imax());
        let weights: Vec<_> = vector.iter().map(|weight| if vector.sum() < 0.0 { -weight } else { *weight }).collect();
        let along = |row: usize| columns.iter().zip(&weights).map(|(column, weight)| column[row] * weight).sum();
        let scores = complete.models().iter().enumerate().map(|(row, &model)| (model, along(row))).collect();
        Ok(Self { loadings: tasks.into_iter().zip(weights).collect(), scores })
    }
}

/// Kendall's tau-b. Nothing if either side is one big tie.
pub fn tau(points: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (x, y): (Vec<_>, Vec<_>) = points.unzip();
    Ruler::new(&x).correlation(&y)
}

/// Pearson's correlation. Nothing if either side never varies.
pub fn pearson(points: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (x, y): (Vec<_>, Vec<_>) = points.unzip();
    let [x, y] = [x, y].map(|values| {
        let middle = mean(values.iter().copied());
        values.iter().map(|value| value - middle).collect::<Vec<_>>()
    });
    Some(dot(&x, &y) / libm::sqrt(dot(&x, &x) * dot(&y, &y))).filter(|r| r.is_finite())
}

/// For each `(score, standard error)`, the best and worst places that it could have: one model beats another if it
/// leads by 1.96 standard errors of the difference.
pub fn place_ranges(scores: &[(f64, f64)]) -> Vec<(usize, usize)> {
    let beats = |a: &(f64, f64), b: &(f64, f64)| a.0 - b.0 > 1.96 * libm::hypot(a.1, b.1);
    let range = |own| {
        let (above, below) = (scores.iter().filter(|it| beats(it, own)), scores.iter().filter(|it| beats(own, it)));
        (1 + above.count(), scores.len() - below.count())
    };
    scores.iter().map(range).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Model, Selection, Task};

    #[test]
    fn tasks_that_agree_load_alike_and_a_constant_one_not_at_all() {
        let models = [1.0, 3.0, 2.0].map(|x| Model::new(format!("m{x}"), vec![Some(x), Some(5.0), Some(10.0 * x)]));
        let board = Board::new(["a", "b", "c"].map(Task::new).into(), models.into()).unwrap();
        let Component { mut loadings, mut scores } =
            Side::new(&Scores::new(&board, &Selection::default())).first.unwrap();
        loadings.sort_by_key(|it| it.0);
        scores.sort_by(|a, b| a.1.total_cmp(&b.1));
        assert!(loadings.iter().zip([0, 2]).all(|(it, task)| it.0 == task && (it.1 - 0.5_f64.sqrt()).abs() < 1e-9));
        assert_eq!(scores.iter().map(|it| it.0).collect::<Vec<_>>(), [0, 2, 1]);
    }

    #[test]
    fn a_place_is_unsure_among_models_that_cannot_be_told_apart() {
        assert_eq!(place_ranges(&[(0.9, 0.01), (0.88, 0.01), (0.5, 0.01)]), [(1, 2), (1, 2), (3, 3)]);
        assert_eq!(pearson([(1.0, 6.0), (2.0, 4.0), (3.0, 2.0)].into_iter()), Some(-1.0));
        assert_eq!([pearson([(1.0, 1.0)].into_iter()), tau([].into_iter())], [None; 2]);
    }
}
