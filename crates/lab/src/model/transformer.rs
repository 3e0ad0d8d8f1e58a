//! A decoder in the style of GPT-2 (Radford et al., 2019), or with an encoder before it, in the style of BART and T5.
//! Both have learnt positions, pre-norm blocks, and one table of tokens that is also the output layer.

use burn::module::Module;
use burn::nn::{Embedding, LayerNorm};
use burn::tensor::{Device, Tensor};
use goodhart_protocol::{Architecture, Size};

use super::block::{Block, Cache};
use super::init::Init;
use super::input::Input;
use super::{Network, Reading};
use crate::tokenizer::{END, Token};

/// Positions start faint. At full strength the model tells questions apart by their length more than by their
/// words, and any rewording would catch it for that reason alone.
const POSITION_GAIN: f32 = 0.1;
/// Rows that are tested together. More would take fewer steps, but more padding and memory.
const MOST_ROWS: usize = 64;
/// Likewise the pairs of columns in a group, where every column attends to the others.
const MOST_PAIRS: usize = 1 << 20;

/// The shape of a [`Model`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ModelConfig {
    pub architecture: Architecture,
    /// The number of tokens.
    pub vocabulary: usize,
    /// The longest sequence that it can read.
    pub context: usize,
    /// Numbers for each token. A multiple of `heads`.
    pub width: usize,
    /// Blocks in each stack, at least one.
    pub layers: usize,
    /// Attention heads in each block.
    pub heads: usize,
}

impl ModelConfig {
    pub fn new(architecture: Architecture, size: Size, vocabulary: usize, context: usize) -> Self {
        Self { architecture, vocabulary, context, width: size.width(), layers: size.layers(), heads: Size::HEADS }
    }

    /// About the smallest decoder that still memorises a hundred items in a few seconds.
    pub fn tiny(vocabulary: usize, context: usize) -> Self {
        Self::new(Architecture::Decoder, Size::Tiny, vocabulary, context)
    }

    /// The same seed gives the same weights on every device.
    pub fn init(&self, seed: u32, device: &Device) -> Model {
        let (mut init, encodes) = (Init::new(seed, device), self.architecture == Architecture::EncoderDecoder);
        let mut stack = |reads_encoder| Stack {
            blocks: (0..self.layers).map(|_| Block::new(self.width, self.heads, reads_encoder, &mut init)).collect(),
            norm: init.norm(self.width),
        };
        Model {
            decoder: stack(encodes),
            encoder: encodes.then(|| stack(false)),
            tokens: init.embedding(self.vocabulary, self.width, 1.0),
            // Last, so that a longer context leaves every other weight as it is.
            positions: init.embedding(self.context, self.width, POSITION_GAIN),
        }
    }
}

#[derive(Module, Debug)]
struct Stack {
    blocks: Vec<Block>,
    norm: LayerNorm,
}

/// Predicts each next token of an answer from the prompt and the tokens before it.
#[derive(Module, Debug)]
pub struct Model {
    tokens: Embedding,
    positions: Embedding,
    encoder: Option<Stack>,
    decoder: Stack,
}

impl Network for Model {
    /// An encoder reads the prompts at once, and leaves the decoder only their last token to start from.
    fn begin(&self, rows: &[(&[Token], &[Token])]) -> Reading {
        let encoded = self.encoder.as_ref().map(|encoder| {
            let input = Input::new(&rows.iter().map(|&(prompt, _)| prompt).collect::<Vec<_>>(), END);
            // The last column sees every other, so its mask hides just the padding.
            let (columns, mask) = (input.shape()[1], input.mask(1, &self.device()));
            let read = |x, block: &Block| block.forward(x, columns, mask.clone(), &mut Cache::default());
            (encoder.norm.forward(encoder.blocks.iter().fold(self.embed(&input), read)), mask)
        });
        let skipped = |prompt: &[Token]| if encoded.is_some() { prompt.len() - 1 } else { 0 };
        let rows: Vec<_> = rows.iter().map(|&(prompt, answer)| [&prompt[skipped(prompt)..], answer].concat()).collect();
        let caches = self.decoder.blocks.iter().map(|block| block.cache(encoded.as_ref())).collect();
        Reading { input: Input::new(&rows, END), caches }
    }

    fn forward(&self, Reading { input, caches }: &mut Reading, queries: usize) -> Tensor<2> {
        let (blocks, mut x) = (&self.decoder.blocks, self.embed(input));
        for (index, (block, cache)) in blocks.iter().zip(caches).enumerate() {
            // Nothing reads the last block's other columns, so it need not compute them.
            let wanted = if index + 1 == blocks.len() { queries } else { input.shape()[1] };
            x = block.forward(x, wanted, input.mask(wanted, &self.device()), cache); // [rows, wanted, width]
        }
        x.flatten(0, 1)
    }

    fn logits(&self, states: Tensor<2>) -> Tensor<2> {
        self.decoder.norm.forward(states).matmul(self.tokens.weight.val().transpose())
    }

    fn most_rows(&self, length: usize) -> usize {
        let all_attend = self.encoder.is_some() || self.decoder.blocks.len() > 1;
        if all_attend { MOST_ROWS.min(MOST_PAIRS / length.pow(2)) } else { MOST_ROWS }
    }

    fn device(&self) -> Device {
        self.tokens.weight.val().device()
    }
}

impl Model {
    fn embed(&self, input: &Input) -> Tensor<3> {
        self.tokens.forward(input.tokens(&self.device())) + self.positions.forward(input.positions(&self.device()))
    }
}

#[cfg(test)]
mod tests {
    use burn::tensor::Tolerance;

    use super::*;

    fn models() -> [Model; 2] {
        let config =
            |architecture| ModelConfig { architecture, vocabulary: 260, context: 8, width: 8, layers: 2, heads: 2 };
        Architecture::ALL.map(|architecture| config(architecture).init(1, &Device::flex()))
    }

    fn states(model: &Model, rows: &[(&[Token], &[Token])], queries: usize) -> Tensor<2> {
        model.forward(&mut model.begin(rows), queries)
    }

    fn assert_close(a: Tensor<2>, b: Tensor<2>) {
        a.into_data().assert_approx_eq::<f32>(&b.into_data(), Tolerance::absolute(1e-5));
    }

    #[test]
    fn the_sizes_are_those_of_a_tied_gpt_2_and_a_tied_bart() {
        let (tables, block, cross, norm) = ((260 + 8) * 8, 12 * 8 * 8 + 13 * 8, 4 * 8 * 8 + 6 * 8, 2 * 8);
        let expected = [tables + 2 * block + norm, tables + 4 * block + 2 * cross + 2 * norm];
        assert_eq!(models().map(|model| model.num_params()), expected);
    }

    #[test]
    fn a_token_sees_the_prompt_and_the_past_and_not_the_future() {
        for model in models() {
            let last = |prompt: &[Token], answer: &[Token]| states(&model, &[(prompt, answer)], 1);
            assert_close(states(&model, &[(&[1, 2], &[3, 4, 5])], 4).narrow(0, 1, 1), last(&[1, 2], &[3]));
            assert_ne!(last(&[1, 2], &[3, 4]).into_data(), last(&[7, 2], &[3, 4]).into_data());
            assert_ne!(last(&[1, 2], &[3, 4]).into_data(), last(&[1, 2], &[7, 4]).into_data());
        }
    }

    #[test]
    fn padding_changes_nothing() {
        for model in models() {
            let together = states(&model, &[(&[1, 2, 3], &[4, 5]), (&[6], &[7])], 1);
            assert_close(together.narrow(0, 1, 1), states(&model, &[(&[6], &[7])], 1));
        }
    }

    #[test]
    fn reading_through_the_cache_equals_reading_again() {
        for model in models() {
            let mut reading = model.begin(&[(&[1, 2, 3], &[]), (&[4, 5], &[])]);
            model.forward(&mut reading, 1);
            reading.then(&[(1, 6)], &model.device());
            assert_close(model.forward(&mut reading, 1), states(&model, &[(&[4, 5], &[6])], 1));
        }
    }

    #[test]
    fn long_sequences_are_tested_in_small_groups() {
        let lengths = [[2000; 2].as_slice(), &[3; 70], &[700; 3]].concat();
        assert_eq!(models()[1].groups(&lengths).iter().map(Vec::len).collect::<Vec<_>>(), [64, 6, 2, 1, 1, 1]);
    }
}
