//! Layer normalisation (Ba et al., 2016), and RMSNorm (Zhang and Sennrich, 2019).

use super::part;
use crate::Matrix;
use crate::graph::{attach, bare};
use crate::lanes::{all, sum, update};
use crate::launch::{Shader, blank, launch, values};

/// From `at` on, the weights hold a row of gains, and then one of biases.
#[derive(Debug, Clone, Copy)]
pub struct Norm {
    pub at: usize,
    /// What is added to a variance.
    pub epsilon: f32,
    /// RMSNorm leaves a row's mean as it is.
    pub centres: bool,
}

impl Norm {
    pub const fn layer(at: usize) -> Self {
        Self { at, epsilon: 1e-5, centres: true }
    }

    /// What [`Self::forward`] computes.
    pub fn plain(self, weights: &Matrix, x: &Matrix) -> Matrix {
        let (width, centred) = (x.dims()[1], if self.centres { x.clone() - x.clone().mean_dim(1) } else { x.clone() });
        let standard = centred.clone() / (centred.square().mean_dim(1) + self.epsilon).sqrt();
        standard * part(weights, self.at, [1, width]) + part(weights, self.at + width, [1, width])
    }

    /// Gives each row a mean of 0 and a variance of 1, and then its gains and biases.
    pub fn forward(self, weights: &Matrix, x: &Matrix) -> Matrix {
        let (Self { at, epsilon, centres }, [rows, width], bare_weights, input) =
            (self, x.dims(), bare(weights), bare(x));
        let shader = Shader {
            code: include_str!("../shaders/norm.wgsl"),
            runs: &[("norm", rows)],
            tensors: &["weights", "x", "y", "moments"],
            values: values![at, width, epsilon, centres],
            ..Shader::default()
        };
        let outputs = [[rows, width], [rows, 2]].map(|shape| blank(shape, &input));
        // Each row's moments are its mean, and one over its deviation.
        let [y, moments] = launch(&shader, [&bare_weights, &input], outputs, |[weights, x], [y, moments]| {
            let (gains, biases) = weights[at..].split_at(width);
            for ((x, y), moments) in x.chunks_exact(width).zip(y.chunks_exact_mut(width)).zip(moments.as_chunks_mut().0)
            {
                let mean = if centres { sum([x], |[x]| x) / width as f32 } else { 0.0 };
                let variance = sum([x], |[x]| (x - all(mean)) * (x - all(mean))) / width as f32;
                let scale = 1.0 / (variance + epsilon).sqrt();
                update([x, gains, biases], [y], |[x, gain, bias], _| [(x - all(mean)) * all(scale) * gain + bias]);
                *moments = [mean, scale];
            }
        });
        attach([weights, x], y, move |slope, ledger| {
            let (so_far, learns) = (ledger.take(1), ledger.wants(0));
            let shader = Shader {
                code: include_str!("../shaders/norm_slope.wgsl"),
                runs: &[("norm_slope_of_x", rows), ("norm_slope_of_weights", width)][..1 + usize::from(learns)],
                tensors: &["weights", "x", "moments", "slope", "of_weights", "of_x"],
                values: values![at, rows, width, centres, adds = so_far.is_some()],
                ..Shader::default()
            };
            let of_weights = if learns { ledger.take_or_zeros(0, &bare_weights) } else { blank([1, 1], &input) };
            let sums = [of_weights, so_far.unwrap_or_else(|| blank([rows, width], &input))];
            let reads = [&bare_weights, &input, &moments, &slope];
            let [of_weights, of_x] =
                launch(&shader, reads, sums, |reads, sums| self.backward(width, learns, reads, sums));
            ledger.give(0, of_weights);
            ledger.give(1, of_x);
        })
    }

    fn backward(
        self,
        width: usize,
        learns: bool,
        [weights, x, moments, slope]: [&[f32]; 4],
        [of_weights, of_x]: [&mut [f32]; 2],
    ) {
        let (gains, mut of_weights) = (&weights[self.at..], learns.then(|| of_weights[self.at..].split_at_mut(width)));
        let rows = x.chunks_exact(width).zip(slope.chunks_exact(width)).zip(of_x.chunks_exact_mut(width));
        for (((x, slope), of_x), &[mean, scale]) in rows.zip(moments.as_chunks().0) {
            let standard = |x| (x - all(mean)) * all(scale);
            // Normalising undoes any shift or stretch of a row, so those parts of its slope are taken out.
            let shift =
                if self.centres { sum([slope, gains], |[slope, gain]| slope * gain) / width as f32 } else { 0.0 };
            let stretch = sum([slope, gains, x], |[slope, gain, x]| slope * gain * standard(x)) / width as f32;
            update([x, slope, gains], [of_x], |[x, slope, gain], [of_x]| {
                [of_x + (slope * gain - all(shift) - standard(x) * all(stretch)) * all(scale)]
            });
            if let Some((of_gains, of_biases)) = &mut of_weights {
                update([x, slope], [of_gains, of_biases], |[x, slope], [gain, bias]| {
                    [gain + slope * standard(x), bias + slope]
                });
            }
        }
    }
}
