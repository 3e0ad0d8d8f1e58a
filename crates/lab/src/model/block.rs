//! One pre-norm transformer block: attention, then a feed-forward network, each added to its input.

use burn::module::Module;
use burn::nn::{LayerNorm, Linear};
use burn::tensor::Tensor;
use burn::tensor::activation::gelu;

use super::attention::{Attention, Cache};
use super::init::Init;

/// GPT-2's feed-forward network is four times as wide as the model.
const EXPANSION: usize = 4;

#[derive(Module, Debug)]
pub(super) struct Block {
    attention_norm: LayerNorm,
    attention: Attention,
    network_norm: LayerNorm,
    expand: Linear,
    contract: Linear,
}

impl Block {
    pub fn new(width: usize, heads: usize, init: &mut Init) -> Self {
        Self {
            attention_norm: init.norm(width),
            attention: Attention::new(width, heads, init),
            network_norm: init.norm(width),
            expand: init.linear(width, EXPANSION * width),
            contract: init.linear(EXPANSION * width, width),
        }
    }

    /// `x` is `[rows, columns, width]` and `mask` is `[rows, 1, queries, keys]`.
    /// Returns the last `queries` columns: `[rows, queries, width]`.
    pub fn forward(&self, x: Tensor<3>, mask: Tensor<4>, cache: &mut Cache) -> Tensor<3> {
        let (columns, queries) = (x.dims()[1], mask.dims()[2]);
        let gathered = self.attention.forward(self.attention_norm.forward(x.clone()), mask, cache);
        let x = x.narrow(1, columns - queries, queries) + gathered;
        x.clone() + self.contract.forward(gelu(self.expand.forward(self.network_norm.forward(x))))
    }
}
