//! GELU (Hendrycks and Gimpel, 2016): `x` times the chance that a standard normal number is below it.

use crate::Matrix;
use crate::graph::{attach, bare};
use crate::lanes::{all, exp, update};
use crate::launch::{Shader, blank, launch};

/// What [`gelu`] computes. On WebGPU, burn's own `gelu` would give the gradient of an approximation to it.
pub fn plain(x: &Matrix) -> Matrix {
    x.clone() * ((x.clone() / std::f32::consts::SQRT_2).erf() + 1.0) / 2.0
}

/// The normal tail is formula 26.2.17 of Abramowitz and Stegun, within 7.5e-8. Its density gives the derivative too.
pub fn gelu(x: &Matrix) -> Matrix {
    let (input, count) = (bare(x), x.shape().num_elements());
    let shader = Shader {
        code: include_str!("../shaders/gelu.wgsl"),
        runs: &[("gelu", count)],
        tensors: &["x", "y", "derivative"],
        ..Shader::default()
    };
    let [y, derivative] = launch(&shader, [&input], [(); 2].map(|()| blank(x.dims(), &input)), |reads, writes| {
        update(reads, writes, |[x], _| {
            let (density, t) =
                (all(0.398_942_3) * exp(all(-0.5) * x * x), all(1.0) / (all(1.0) + all(0.231_641_9) * x.abs()));
            let series = all(1.781_477_9) + t * (all(-1.821_256) + t * all(1.330_274_5));
            let tail = density * t * (all(0.319_381_53) + t * (all(-0.356_563_78) + t * series));
            let below = x.simd_lt(all(0.0)).select(tail, all(1.0) - tail);
            [x * below, below + x * density]
        });
    });
    attach([x], y, move |slope, ledger| {
        let shader = Shader {
            code: "fn gelu_slope(thread: u32) { slope[thread] *= derivative[thread]; }",
            runs: &[("gelu_slope", count)],
            tensors: &["derivative", "slope"],
            ..Shader::default()
        };
        let [slope] =
            launch(&shader, [&derivative], [slope], |reads, writes| update(reads, writes, |[a], [b]| [a * b]));
        ledger.give(0, slope);
    })
}
