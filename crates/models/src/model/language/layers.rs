//! The two layers that hold weights. Only the adapters learn.

use burn::module::{Module, Param};
use burn::tensor::Tensor;
use goodhart_datasets::checkpoint::shape::RANK;

/// LoRA's alpha over its rank.
const STRENGTH: f32 = 32.0 / RANK as f32;

/// A frozen linear layer, plus a correction of low rank.
#[derive(Module, Debug)]
pub(super) struct Adapted {
    /// `[outputs, inputs]`, as it is saved.
    pub weight: Param<Tensor<2>>,
    /// `[1, outputs]`.
    pub bias: Option<Param<Tensor<2>>>,
    /// `[inputs, RANK]`.
    pub down: Param<Tensor<2>>,
    /// `[RANK, outputs]`. It starts at zero, so the model starts as it was published.
    pub up: Param<Tensor<2>>,
}

impl Adapted {
    /// From `[n, inputs]` to `[n, outputs]`.
    pub fn forward(&self, x: Tensor<2>) -> Tensor<2> {
        let correction = (x.clone().matmul(self.down.val()) * STRENGTH).matmul(self.up.val());
        self.bias.iter().fold(x.matmul(self.weight.val().transpose()) + correction, |sum, bias| sum + bias.val())
    }
}

/// With a bias it is LayerNorm. Without, it is RMSNorm, which does not centre its input.
#[derive(Module, Debug)]
pub(super) struct Norm {
    /// `[1, width]`, like the bias.
    pub gain: Param<Tensor<2>>,
    pub bias: Option<Param<Tensor<2>>>,
    pub epsilon: f64,
}

impl Norm {
    pub fn forward(&self, x: Tensor<2>) -> Tensor<2> {
        let x = if self.bias.is_some() { x.clone() - x.mean_dim(1) } else { x };
        let scale = (x.clone().square().mean_dim(1) + self.epsilon).sqrt().recip();
        self.bias.iter().fold(x * scale * self.gain.val(), |sum, bias| sum + bias.val())
    }
}
