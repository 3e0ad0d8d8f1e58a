//! A GPT-2-style decoder (Radford et al., 2019): learnt positions, pre-norm blocks and a tied output layer.

use burn::module::Module;
use burn::nn::{Embedding, LayerNorm};
use burn::tensor::{Device, Tensor};

use super::attention::Cache;
use super::block::Block;
use super::init::Init;
use super::input::Input;

/// Positions start faint. At full strength the model tells questions apart by their length more than by their
/// words, and any rewording would catch it for that reason alone.
const POSITION_GAIN: f32 = 0.1;

/// The shape of a [`Decoder`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DecoderConfig {
    /// The number of tokens.
    pub vocabulary: usize,
    /// The longest sequence that it can read.
    pub context: usize,
    /// Numbers for each token. A multiple of `heads`.
    pub width: usize,
    /// Blocks, at least one.
    pub layers: usize,
    /// Attention heads in each block.
    pub heads: usize,
}

impl DecoderConfig {
    /// About the smallest decoder that still memorises a hundred items in a few seconds.
    pub fn tiny(vocabulary: usize, context: usize) -> Self {
        Self { vocabulary, context, width: 32, layers: 1, heads: 4 }
    }

    /// The same seed gives the same weights on every device.
    pub fn init(&self, seed: u32, device: &Device) -> Decoder {
        let mut init = Init::new(seed, device);
        Decoder {
            blocks: (0..self.layers).map(|_| Block::new(self.width, self.heads, &mut init)).collect(),
            norm: init.norm(self.width),
            tokens: init.embedding(self.vocabulary, self.width, 1.0),
            // Last, so that a longer context leaves every other weight as it is.
            positions: init.embedding(self.context, self.width, POSITION_GAIN),
        }
    }
}

/// Predicts each next token from the ones before it.
#[derive(Module, Debug)]
pub struct Decoder {
    tokens: Embedding,
    positions: Embedding,
    blocks: Vec<Block>,
    norm: LayerNorm,
}

impl Decoder {
    /// An empty cache for each block.
    pub fn caches(&self) -> Vec<Cache> {
        vec![Cache::default(); self.blocks.len()]
    }

    /// Reads `input` after whatever is in `caches`, and returns the state of its last `queries`
    /// columns: `[rows * queries, width]`.
    pub fn forward(&self, input: &Input, queries: usize, caches: &mut [Cache]) -> Tensor<2> {
        let device = self.device();
        let mut x = self.tokens.forward(input.tokens(&device)) + self.positions.forward(input.positions(&device));
        for (index, (block, cache)) in self.blocks.iter().zip(caches).enumerate() {
            // Nothing reads the last block's other columns, so it need not compute them.
            let wanted = if index + 1 == self.blocks.len() { queries } else { input.shape()[1] };
            x = block.forward(x, input.mask(wanted, &device), cache); // [rows, wanted, width]
        }
        x.flatten(0, 1)
    }

    /// From states `[n, width]` to a score for every next token: `[n, vocabulary]`.
    pub fn logits(&self, states: Tensor<2>) -> Tensor<2> {
        self.norm.forward(states).matmul(self.tokens.weight.val().transpose())
    }

    /// Where its weights are.
    pub fn device(&self) -> Device {
        self.tokens.weight.val().device()
    }
}

#[cfg(test)]
mod tests {
    use burn::tensor::Tolerance;

    use super::*;
    use crate::indices;

    const CONFIG: DecoderConfig = DecoderConfig { vocabulary: 260, context: 8, width: 8, layers: 2, heads: 2 };

    fn states(rows: &[&[usize]], queries: usize) -> Tensor<2> {
        let model = CONFIG.init(1, &Device::flex());
        model.forward(&Input::new(rows), queries, &mut model.caches())
    }

    fn assert_close(a: Tensor<2>, b: Tensor<2>) {
        a.into_data().assert_approx_eq::<f32>(&b.into_data(), Tolerance::absolute(1e-5));
    }

    #[test]
    fn the_size_is_that_of_a_tied_gpt_2() {
        let block = 12 * 8 * 8 + 13 * 8;
        assert_eq!(CONFIG.init(1, &Device::flex()).num_params(), (260 + 8) * 8 + 2 * block + 2 * 8);
    }

    #[test]
    fn a_token_sees_the_past_and_not_the_future() {
        assert_close(states(&[&[1, 2, 3, 4]], 4).narrow(0, 1, 1), states(&[&[1, 2]], 1));
        assert_ne!(states(&[&[1, 2]], 1).into_data(), states(&[&[3, 2]], 1).into_data());
    }

    #[test]
    fn padding_changes_nothing() {
        assert_close(states(&[&[1, 2, 3, 4, 5], &[6, 7]], 1).narrow(0, 1, 1), states(&[&[6, 7]], 1));
    }

    #[test]
    fn reading_through_the_cache_equals_reading_again() {
        let model = CONFIG.init(1, &Device::flex());
        let (input, mut caches) = (Input::new(&[&[1, 2, 3][..], &[4, 5]]), model.caches());
        model.forward(&input, 1, &mut caches);
        caches.iter_mut().for_each(|cache| cache.keep_rows(&indices([1], [1], &model.device())));
        assert_close(model.forward(&input.then([(1, 6)]), 1, &mut caches), states(&[&[4, 5, 6]], 1));
    }
}
