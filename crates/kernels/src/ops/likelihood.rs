//! From each row's scores to the log-probability of its target, whose negative mean is the cross-entropy.

use std::sync::Arc;

use burn::tensor::activation::log_softmax;
use burn::tensor::{Device, Int, Tensor, TensorData};

use crate::Matrix;
use crate::graph::{attach, bare};
use crate::lanes::{all, largest, softmax, update};
use crate::launch::{Shader, Table, blank, launch, values};

/// The right column of each row.
#[derive(Debug, Clone)]
pub struct Targets {
    columns: Arc<[usize]>,
    table: Table,
}

impl Targets {
    pub fn new(columns: Vec<usize>, device: &Device) -> Self {
        Self { table: Table::new(device, || columns.iter().map(|&it| it as u32).collect()), columns: columns.into() }
    }

    /// What [`Self::likelihoods`] computes.
    pub fn plain(&self, scores: &Matrix) -> Matrix {
        let columns = TensorData::new(self.columns.iter().map(|&it| it as i32).collect(), [self.columns.len(), 1]);
        log_softmax(scores.clone(), 1).gather(1, Tensor::<2, Int>::from_data(columns, &scores.device()))
    }

    /// The numbers of `scores` are shared out evenly among the targets. Returns `[targets, 1]`.
    pub fn likelihoods(&self, scores: &Matrix) -> Matrix {
        let (input, rows, targets) = (bare(scores), self.columns.len(), self.clone());
        let width = scores.shape().num_elements() / rows;
        let shader = Shader {
            code: include_str!("../shaders/likelihood.wgsl"),
            runs: &[("likelihood", rows)],
            tensors: &["scores", "shares", "out"],
            table: Some(&self.table),
            values: values![width],
            ..Shader::default()
        };
        let outputs = [scores.dims(), [rows, 1]].map(|shape| blank(shape, &input));
        let [shares, out] = launch(&shader, [&input], outputs, |[scores], [shares, out]| {
            shares.copy_from_slice(scores);
            for ((shares, out), &target) in shares.chunks_exact_mut(width).zip(out).zip(self.columns.iter()) {
                let (score, (most, total)) = (shares[target], softmax(shares, 1.0));
                *out = score - most - total.ln();
            }
        });
        attach([scores], out, move |slope, ledger| ledger.give(0, targets.backward(shares, &slope, width)))
    }

    /// The shares become the slope, in place.
    fn backward(&self, shares: Matrix, slope: &Matrix, width: usize) -> Matrix {
        let shader = Shader {
            code: include_str!("../shaders/likelihood_slope.wgsl"),
            runs: &[("likelihood_slope", self.columns.len() * width)],
            tensors: &["slope", "shares"],
            table: Some(&self.table),
            values: values![width],
            ..Shader::default()
        };
        let [of_scores] = launch(&shader, [slope], [shares], |[slope], [shares]| {
            for ((shares, &slope), &target) in shares.chunks_exact_mut(width).zip(slope).zip(self.columns.iter()) {
                shares[target] -= 1.0;
                update([], [shares], |[], [share]| [share * all(-slope)]);
            }
        });
        of_scores
    }
}

/// The column of each row's greatest score, as `argmax` gives it but in floats: `[rows, 1]`.
pub fn likeliest(scores: &Matrix) -> Matrix {
    let (input, [rows, width]) = (bare(scores), scores.dims());
    let shader = Shader {
        code: include_str!("../shaders/likeliest.wgsl"),
        runs: &[("likeliest", rows)],
        tensors: &["scores", "out"],
        values: values![width],
        ..Shader::default()
    };
    let [out] = launch(&shader, [&input], [blank([rows, 1], &input)], |[scores], [out]| {
        for (scores, out) in scores.chunks_exact(width).zip(out) {
            let most = largest(scores);
            *out = scores.iter().position(|&score| score == most).unwrap_or(0) as f32;
        }
    });
    out
}
