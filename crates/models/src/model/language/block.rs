//! One block of either architecture: attention with rotary positions, and a feed-forward network.

use burn::module::Module;
use burn::tensor::Tensor;
use burn::tensor::activation::{gelu, gelu_approximate, relu, silu};
use goodhart_datasets::checkpoint::Activation;

use super::activation::guarded;
use super::layers::{Adapted, Norm};
use super::memory::{Cache, Memory};
use super::rotary::Turn;

#[derive(Module, Debug)]
pub(super) struct Block {
    pub attention_norm: Norm,
    pub query: Adapted,
    pub key: Adapted,
    pub value: Adapted,
    pub output: Adapted,
    pub network_norm: Norm,
    pub expand: Adapted,
    /// Llama multiplies the activations by this second expansion.
    pub gated: Option<Adapted>,
    pub contract: Adapted,
    #[module(skip)]
    pub activation: Activation,
    /// Whether the network reads the block's input, rather than what attention made of it.
    pub parallel: bool,
}

impl Block {
    /// `x` and the result are `[rows * columns, width]`.
    pub fn forward(&self, x: Tensor<2>, turn: &Turn, mask: Tensor<4>, cache: &mut Cache) -> Tensor<2> {
        let attended = x.clone() + self.attend(self.attention_norm.forward(x.clone()), turn, mask, cache);
        let normed = self.network_norm.forward(if self.parallel { x } else { attended.clone() });
        let inner = self.expand.forward(normed.clone());
        let inner = match self.activation {
            Activation::Gelu => guarded(gelu, inner),
            Activation::GeluTanh => guarded(gelu_approximate, inner),
            Activation::Relu => relu(inner),
            Activation::Silu => silu(inner),
        };
        attended + self.contract.forward(self.gated.iter().fold(inner, |inner, it| inner * it.forward(normed.clone())))
    }

    fn attend(&self, x: Tensor<2>, turn: &Turn, mask: Tensor<4>, cache: &mut Cache) -> Tensor<2> {
        let new = Memory([turn.apply(self.key.forward(x.clone())), turn.split(self.value.forward(x.clone()))]);
        let (memory, asked) = (cache.add(new), turn.apply(self.query.forward(x)));
        let ([rows, heads, columns, head_width], key_heads) = (asked.dims(), memory.0[0].dims()[1]);
        // Heads that share their keys ask one after another, as if they were more columns.
        let sharing = heads / key_heads;
        let asked = asked.reshape([rows, key_heads, sharing * columns, head_width]) / (head_width as f32).sqrt();
        let gathered = memory.gather(asked, mask.repeat_dim(2, sharing)).reshape([rows, heads, columns, head_width]);
        self.output.forward(gathered.swap_dims(1, 2).reshape([rows * columns, heads * head_width]))
    }
}
