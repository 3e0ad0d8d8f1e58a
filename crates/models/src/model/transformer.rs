//! A decoder in the style of GPT-2 (Radford et al., 2019), or with an encoder before it, in the style of BART and T5.
//! Both have learnt positions, pre-norm blocks, and one table of tokens that is also the output layer.

use std::sync::Arc;

use burn::tensor::Device;
use goodhart_benchmark::random::{Purpose, stream};
use goodhart_experiments::{Architecture, Size};
use goodhart_kernels::{Matrix, is_cpu, zeros};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::Network;
use super::block::{Memory, Stack, View};
use super::init::{Init, Tables};
use super::reading::{Fresh, Reading};
use crate::tokenizer::Token;

/// Rows that are tested together, on the CPU and on a GPU. More take fewer steps, but more memory.
const MOST_ROWS: [usize; 2] = [64, 512];
/// Likewise their tokens.
const MOST_TOKENS: usize = 1 << 14;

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
        let (mut random, encodes) = (stream(seed, Purpose::Weights), self.architecture == Architecture::EncoderDecoder);
        let mut draw = || random.sample(StandardNormal);
        let mut init = Init::new(self.width, &mut draw);
        let layers = Layers {
            decoder: Stack::new(self.layers, encodes, &mut init),
            encoder: encodes.then(|| Stack::new(self.layers, false, &mut init)),
            // Last, so that a longer context leaves every other weight as it is.
            tables: init.tables(self.vocabulary, self.context),
            heads: self.heads,
        };
        Model { weights: init.finish(device), layers: layers.into() }
    }
}

/// Places among the weights.
#[derive(Debug)]
struct Layers {
    tables: Tables,
    encoder: Option<Stack>,
    decoder: Stack,
    heads: usize,
}

/// Predicts each next token of an answer from the prompt and the tokens before it.
#[derive(Debug, Clone)]
pub struct Model {
    weights: Matrix,
    layers: Arc<Layers>,
}

impl Network for Model {
    const PIECE_TOKENS: usize = usize::MAX;

    fn learnt(&self) -> &Matrix {
        &self.weights
    }

    fn with(&self, weights: Matrix) -> Self {
        Self { weights, layers: self.layers.clone() }
    }

    /// An encoder reads the prompts at once, and leaves the decoder only their last token to start from.
    fn begin(&self, rows: &[(&[Token], &[Token])], room: Option<usize>) -> Reading {
        let (Layers { tables, encoder, decoder, heads }, weights) = (&*self.layers, &self.weights);
        let mut reading = Reading::new(rows, encoder.is_some(), room);
        let encoded = encoder.as_ref().map(|encoder| {
            let prompts = || rows.iter().map(|row| row.0);
            let embedding =
                tables.embedding(prompts().flat_map(|prompt| prompt.iter().copied().zip(0..)), &weights.device());
            let view = View::whole(prompts().map(<[Token]>::len), *heads, &weights.device());
            encoder.forward(weights, tables.forward(weights, &embedding), [&view; 2], &mut [])
        });
        let cache = || room.map(|_| zeros([reading.keys(), 2 * tables.width], weights));
        let memory = |encoded| Memory { own: cache(), encoded };
        reading.memories = decoder.remember(weights, encoded.as_ref()).map(memory).collect();
        reading
    }

    fn logits(&self, reading: &mut Reading, wanted: &[usize]) -> Matrix {
        let (Layers { tables, decoder, heads, .. }, weights, device) =
            (&*self.layers, &self.weights, self.weights.device());

        // Nothing reads the last block's other tokens, so it need not compute them.
        let last = reading.view(Some(wanted), *heads, &device);
        let earlier = (decoder.len() > 1).then(|| reading.view(None, *heads, &device));
        let views = [earlier.as_ref().unwrap_or(&last), &last];
        let x = match (&reading.fresh, reading.positions(None)) {
            (Fresh::Known(tokens), places) => {
                tables.forward(weights, &tables.embedding(tokens.iter().copied().zip(places), &device))
            }
            (Fresh::Chosen(tokens), places) => tables.look_up(weights, tokens, &places),
        };
        tables.head().forward(weights, &decoder.forward(weights, x, views, &mut reading.memories), None)
    }

    fn most_rows(&self, length: usize) -> usize {
        MOST_ROWS[usize::from(!is_cpu(&self.weights.device()))].min(MOST_TOKENS / length)
    }

    fn parameters(&self) -> usize {
        self.weights.dims()[1]
    }
}

#[cfg(test)]
mod tests {
    use pollster::block_on;

    use strum::IntoEnumIterator;

    use super::*;
    use crate::training::{Example, Trainer};

    fn models() -> Vec<Model> {
        let config =
            |architecture| ModelConfig { architecture, vocabulary: 260, context: 8, width: 8, layers: 2, heads: 2 };
        Architecture::iter().map(|architecture| config(architecture).init(1, &Device::flex())).collect()
    }

    fn example(prompt: &[Token], target: &[Token]) -> Example {
        Example { prompt: prompt.into(), target: target.into() }
    }

    fn likelihoods(model: &Model, batch: &[Example]) -> Vec<f32> {
        model.likelihoods(&batch.iter().collect::<Vec<_>>()).into_data().iter().collect()
    }

    #[test]
    fn the_sizes_are_those_of_a_tied_gpt_2_and_a_tied_bart() {
        let (tables, block, cross, norm) = ((260 + 8) * 8, 12 * 8 * 8 + 13 * 8, 4 * 8 * 8 + 6 * 8, 2 * 8);
        let expected = [tables + 2 * block + norm, tables + 4 * block + 2 * cross + 2 * norm];
        assert_eq!(Vec::from_iter(models().iter().map(|model| model.parameters())), expected);
    }

    #[test]
    fn a_token_sees_the_prompt_and_the_past_and_not_the_future() {
        for model in models() {
            let third = |prompt: &[Token], target: &[Token]| likelihoods(&model, &[example(prompt, target)])[2];
            assert!((third(&[1, 2], &[3, 4, 5, 6, 7]) - third(&[1, 2], &[3, 4, 5])).abs() < 1e-5);
            assert_ne!(third(&[1, 2], &[3, 4, 5]), third(&[7, 2], &[3, 4, 5]));
            assert_ne!(third(&[1, 2], &[3, 4, 5]), third(&[1, 2], &[7, 4, 5]));
        }
    }

    #[test]
    fn the_rest_of_a_batch_changes_nothing() {
        let batch = [example(&[1, 2, 3], &[4, 5]), example(&[6], &[7, 8, 9])];
        for model in models() {
            assert_eq!(likelihoods(&model, &batch)[2..], likelihoods(&model, &batch[1..]));
        }
    }

    #[test]
    fn the_loss_weighs_every_target_equally_and_falls_and_leaves_a_snapshot_alone() {
        let batch = [example(&[1, 2, 3], &[4]), example(&[5], &[6, 7, 8])];
        let mut training = Trainer::new(ModelConfig::tiny(260, 8).init(1, &Device::flex().autodiff()));
        let start = training.snapshot();
        for _ in 0..40 {
            block_on(training.step(&batch.each_ref(), 0.01, async || {})).unwrap();
        }
        let losses = training.losses.arrived;
        assert!((losses[0] + likelihoods(&start, &batch).iter().sum::<f32>() / 4.0).abs() < 1e-5);
        assert!((losses[0] - 260_f32.ln()).abs() < 1.5 && losses[39] < 0.1, "{losses:?}");
    }

    #[test]
    fn long_sequences_are_tested_in_small_groups() {
        let lengths = [[9000; 2].as_slice(), &[3; 70], &[5000; 4]].concat();
        assert_eq!(models()[1].groups(&lengths).iter().map(Vec::len).collect::<Vec<_>>(), [64, 6, 3, 1, 1, 1]);
    }
}
