//! The curve in a feed-forward network, alone or multiplied by a second input (SwiGLU and its like; Shazeer, 2020).

use burn::tensor::activation::{relu, sigmoid};
use wide::f32x4;

use crate::graph::{attach, bare};
use crate::lanes::{all, exp, update};
use crate::launch::{Shader, blank, launch};
use crate::{Matrix, multiply};

/// `shaders/curve.wgsl` knows them by their places.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activation {
    /// `x` times the chance that a standard normal number is below it (Hendrycks and Gimpel, 2016).
    Gelu,
    /// Their approximation of that.
    GeluTanh,
    Relu,
    Silu,
}

/// A shader that may call `curve`.
macro_rules! with_curve {
    ($code:literal) => {
        concat!(include_str!("../shaders/curve.wgsl"), $code)
    };
}

impl Activation {
    /// What [`Self::forward`] computes.
    pub fn plain(self, x: &Matrix) -> Matrix {
        let x = || x.clone();
        match self {
            Self::Gelu => x() * ((x() / std::f32::consts::SQRT_2).erf() + 1.0) / 2.0,
            Self::GeluTanh => x() * (((x() + x() * x() * x() * 0.044_715) * 0.797_884_6).tanh() + 1.0) / 2.0,
            Self::Relu => relu(x()),
            Self::Silu => x() * sigmoid(x()),
        }
    }

    pub fn forward(self, x: &Matrix) -> Matrix {
        let input = bare(x);
        let shader = Shader {
            code: with_curve!(
                "fn activate(at: u32) { let both = curve(x[at]); y[at] = both.x; derivative[at] = both.y; }"
            ),
            runs: &[("activate", x.shape().num_elements())],
            tensors: &["x", "y", "derivative"],
            fixed: self as usize,
            ..Shader::default()
        };
        let outputs = [(); 2].map(|()| blank(x.dims(), &input));
        let [y, derivative] =
            launch(&shader, [&input], outputs, |reads, writes| update(reads, writes, |[x], _| self.curve(x)));
        attach([x], y, move |slope, ledger| ledger.give(0, multiply(slope, &derivative)))
    }

    /// The curve of `x`, times `gated`. These are a model's widest rows, so the backward pass works the curve out again.
    pub fn gate(self, x: &Matrix, gated: &Matrix) -> Matrix {
        let (inputs, count) = ([x, gated].map(bare), x.shape().num_elements());
        let shader = Shader {
            code: with_curve!("fn gate(at: u32) { y[at] = curve(x[at]).x * gated[at]; }"),
            runs: &[("gate", count)],
            tensors: &["x", "gated", "y"],
            fixed: self as usize,
            ..Shader::default()
        };
        let [y] = launch(&shader, inputs.each_ref(), [blank(x.dims(), &inputs[0])], |reads, writes| {
            update(reads, writes, |[x, gated], _| [self.curve(x)[0] * gated]);
        });
        attach([x, gated], y, move |slope, ledger| {
            let shader = Shader {
                code: with_curve!(
                    "fn gate_slope(at: u32) {
                        let both = slope[at] * curve(x[at]);
                        of_gated[at] = both.x;
                        slope[at] = both.y * gated[at];
                    }"
                ),
                runs: &[("gate_slope", count)],
                tensors: &["x", "gated", "of_gated", "slope"],
                fixed: self as usize,
                ..Shader::default()
            };
            let outputs = [blank(slope.dims(), &slope), slope];
            let [of_gated, of_x] = launch(&shader, inputs.each_ref(), outputs, |reads, writes| {
                update(reads, writes, |[x, gated], [_, slope]| {
                    let [y, derivative] = self.curve(x);
                    [slope * y, slope * derivative * gated]
                });
            });
            ledger.give(0, of_x);
            ledger.give(1, of_gated);
        })
    }

    /// With its derivative.
    #[inline(always)]
    fn curve(self, x: f32x4) -> [f32x4; 2] {
        let [inner, of_inner] = match self {
            Self::Gelu => {
                // The normal tail is formula 26.2.17 of Abramowitz and Stegun, within 7.5e-8.
                let (density, t) =
                    (all(0.398_942_3) * exp(all(-0.5) * x * x), all(1.0) / (all(1.0) + all(0.231_641_9) * x.abs()));
                let series = all(1.781_477_9) + t * (all(-1.821_256) + t * all(1.330_274_5));
                let tail = density * t * (all(0.319_381_53) + t * (all(-0.356_563_78) + t * series));
                let below = x.simd_lt(all(0.0)).select(tail, all(1.0) - tail);
                return [x * below, below + x * density];
            }
            Self::Relu => return [x, all(1.0)].map(|it| all(0.0).simd_lt(x) & it),
            Self::GeluTanh => {
                [x + all(0.044_715) * x * x * x, all(1.0) + all(0.134_145) * x * x].map(|it| all(1.595_769) * it)
            }
            Self::Silu => [x, all(1.0)],
        };
        let small = exp(all(0.0) - inner.abs());
        let share = inner.simd_lt(all(0.0)).select(small, all(1.0)) / (all(1.0) + small);
        [x * share, share + x * share * (all(1.0) - share) * of_inner]
    }
}
