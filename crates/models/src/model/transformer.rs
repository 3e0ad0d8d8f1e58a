//! A decoder in the style of GPT-2 (Radford et al., 2019), or with an encoder before it, in the style of BART and T5.
//! Both have learnt positions, pre-norm blocks, and one table of tokens that is also the output layer.

use std::sync::Arc;

use burn::tensor::Device;
use goodhart_benchmark::random::{Purpose, stream};
use goodhart_experiments::{Architecture, Size};
use goodhart_kernels::{Linear, Matrix, Sums, Targets, Term, likeliest, zeros};
use goodhart_protocol::Failure;
use rand::RngExt;
use rand_distr::StandardNormal;

use super::Network;
use super::block::{Memory, Stack, View};
use super::init::{Init, Tables};
use super::learner::Learner;
use super::reading::Reading;
use crate::tokenizer::Token;
use crate::training::{BETA_2, Example, Trainer};

/// Rows that are tested together. More would take fewer steps, but more memory.
const MOST_ROWS: usize = 64;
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

impl Model {
    /// Each row is a prompt, and as much of its answer as is known. An encoder reads the prompts at once, and leaves
    /// the decoder only their last token to start from.
    fn begin(&self, rows: &[(&[Token], &[Token])], room: Option<usize>) -> Reading {
        let (Layers { tables, encoder, decoder, heads }, weights) = (&*self.layers, &self.weights);
        let mut reading = Reading::new(rows, encoder.is_some(), room);
        let encoded = encoder.as_ref().map(|encoder| {
            let prompts = || rows.iter().map(|row| row.0);
            let embedding = tables.embedding(prompts().map(|prompt| (0, prompt)), &weights.device());
            let view = View::whole(prompts().map(<[Token]>::len), *heads, &weights.device());
            encoder.forward(weights, tables.forward(weights, &embedding), [&view; 2], &mut [])
        });
        let cache = || room.map(|_| zeros([reading.keys(), 2 * tables.width], weights));
        let memory = |encoded| Memory { own: cache(), encoded };
        reading.memories = decoder.remember(weights, encoded.as_ref()).map(memory).collect();
        reading
    }

    /// Reads what is new, and scores every token that could follow each of the last `wanted` ones of a row.
    fn logits(&self, reading: &mut Reading, wanted: &[usize]) -> Matrix {
        let (Layers { tables, decoder, heads, .. }, weights, device) =
            (&*self.layers, &self.weights, self.weights.device());
        let embedding = tables.embedding(reading.fresh(), &device);
        // Nothing reads the last block's other tokens, so it need not compute them.
        let last = reading.view(Some(wanted), *heads, &device);
        let earlier = (decoder.len() > 1).then(|| reading.view(None, *heads, &device));
        let views = [earlier.as_ref().unwrap_or(&last), &last];
        let states = decoder.forward(weights, tables.forward(weights, &embedding), views, &mut reading.memories);
        let head = Linear { at: tables.at, inputs: tables.width, outputs: tables.vocabulary, is_tied: true };
        head.forward(weights, &states, None)
    }
}

impl Network for Model {
    type Reading = Reading;
    type Trainer = Training;

    fn likelihoods(&self, batch: &[&Example]) -> Matrix {
        let targets =
            Targets::new(batch.iter().flat_map(|it| it.target.iter().copied()).collect(), &self.weights.device());
        // The last target is predicted but never read.
        let rows: Vec<_> = batch.iter().map(|it| (&it.prompt[..], &it.target[..it.target.len() - 1])).collect();
        let wanted: Vec<_> = batch.iter().map(|it| it.target.len()).collect();
        targets.likelihoods(&self.logits(&mut self.begin(&rows, None), &wanted))
    }

    fn open(&self, prompts: &[&[Token]], tokens: usize) -> Reading {
        self.begin(&prompts.iter().map(|&prompt| (prompt, &[][..])).collect::<Vec<_>>(), Some(tokens))
    }

    fn likeliest(&self, reading: &mut Reading) -> Matrix {
        likeliest(&self.logits(reading, &vec![1; reading.fresh().count()]))
    }

    fn go_on(&self, reading: &mut Reading, next: &[(usize, Token)]) {
        reading.go_on(next);
    }

    fn most_rows(&self, length: usize) -> usize {
        MOST_ROWS.min(MOST_TOKENS / length)
    }

    fn parameters(&self) -> usize {
        self.weights.dims()[1]
    }
}

pub struct Training {
    learner: Learner,
    layers: Arc<Layers>,
}

impl Trainer<Model> for Training {
    fn new(Model { weights, layers }: Model) -> Self {
        Self { learner: Learner::new(weights, BETA_2), layers }
    }

    async fn step(&mut self, batch: &[&Example], rate: f64, _: impl AsyncFnMut()) -> Result<f32, Failure> {
        let count = crate::training::targets(batch);
        let terms = (0..count).map(|from| Term { to: 0, from, weight: -1.0 / count as f32 });
        let mean = Sums::new(terms.collect(), &self.learner.device());
        let loss = |weights: &Matrix| {
            let model = Model { weights: weights.clone(), layers: self.layers.clone() };
            mean.forward(&model.likelihoods(batch), 0, 1)
        };
        self.learner.step(rate, loss).read().await
    }

    fn snapshot(&self) -> Model {
        Model { weights: self.learner.weights(), layers: self.layers.clone() }
    }
}

#[cfg(test)]
mod tests {
    use pollster::block_on;

    use strum::IntoEnumIterator;

    use super::*;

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
        let mut training = Training::new(ModelConfig::tiny(260, 8).init(1, &Device::flex().autodiff()));
        let start = training.snapshot();
        let losses: Vec<_> =
            (0..40).map(|_| block_on(training.step(&batch.each_ref(), 0.01, async || {})).unwrap()).collect();
        assert!((losses[0] + likelihoods(&start, &batch).iter().sum::<f32>() / 4.0).abs() < 1e-5);
        assert!((losses[0] - 260_f32.ln()).abs() < 1.5 && losses[39] < 0.1, "{losses:?}");
    }

    #[test]
    fn long_sequences_are_tested_in_small_groups() {
        let lengths = [[9000; 2].as_slice(), &[3; 70], &[5000; 4]].concat();
        assert_eq!(models()[1].groups(&lengths).iter().map(Vec::len).collect::<Vec<_>>(), [64, 6, 3, 1, 1, 1]);
    }
}
