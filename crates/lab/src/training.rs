//! One step of training: predict each token of the answers, and nudge the weights with AdamW.

use burn::optim::{AdamWConfig, GradientsAccumulator, GradientsParams, ModuleOptimizer};
use burn::tensor::Tensor;
use burn::tensor::activation::log_softmax;
use goodhart_benchmark::random::Random;
use goodhart_protocol::Failure;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::model::Network;
use crate::tokenizer::Token;
use crate::{device_failure, indices};

/// A prompt, and the tokens that should follow it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Example {
    /// Read but not predicted. At least one token.
    pub prompt: Vec<Token>,
    /// Predicted. At least one token.
    pub target: Vec<Token>,
}

/// A model in training, with its optimiser's state.
pub struct Trainer<N> {
    model: N,
    optimiser: ModuleOptimizer,
}

impl<N: Network> Trainer<N> {
    /// The model must be on a device with gradients.
    pub fn new(model: N) -> Self {
        Self { model, optimiser: AdamWConfig::new().with_beta_2(0.95).with_weight_decay(0.01).init() }
    }

    /// Learns from one batch, and returns its loss from before the update.
    pub async fn step(&mut self, batch: &[&Example], rate: f64) -> Result<f32, Failure> {
        self.step_by_pieces(batch, rate, async || {}).await
    }

    /// The same. A batch that is too large for the model is learnt from in pieces, with a `pulse` between them.
    pub async fn step_by_pieces(
        &mut self,
        batch: &[&Example],
        rate: f64,
        mut pulse: impl AsyncFnMut(),
    ) -> Result<f32, Failure> {
        let (mut gradients, mut total, mut rest) = (GradientsAccumulator::new(), 0.0, batch);
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(fitting(rest, N::PIECE_TOKENS));
            let loss = loss(&self.model, piece) * (targets(piece) as f32 / targets(batch) as f32);
            gradients.accumulate(&self.model, GradientsParams::from_grads(loss.backward(), &self.model));
            if rest.is_empty() {
                self.model = self.optimiser.step(rate, self.model.clone(), gradients.grads());
            } else {
                pulse().await;
            }
            // Waiting here also keeps the GPU's queue short, so that cancelling really stops the work.
            total += loss.try_into_scalar_async::<f32>().await.map_err(device_failure)?;
        }
        Ok(total)
    }

    /// The model as it stands, without gradients.
    pub fn snapshot(&self) -> N {
        self.model.valid()
    }
}

/// How many of the first examples, padded to the longest, fit in so many `tokens`. At least one.
fn fitting(batch: &[&Example], tokens: usize) -> usize {
    let longest = |count: usize| batch[..count].iter().map(|it| it.prompt.len() + it.target.len()).max().unwrap_or(0);
    (2..=batch.len()).take_while(|&count| count * longest(count) <= tokens).last().unwrap_or(1)
}

/// The number of tokens to predict.
pub fn targets(batch: &[&Example]) -> usize {
    batch.iter().map(|example| example.target.len()).sum()
}

/// The mean cross-entropy over the target tokens.
fn loss(model: &impl Network, batch: &[&Example]) -> Tensor<1> {
    -likelihoods(model, batch).mean()
}

/// The log-probability of each target token, an example after another: `[count, 1]`.
pub fn likelihoods(model: &impl Network, batch: &[&Example]) -> Tensor<2> {
    // The last target is predicted but never read.
    let rows: Vec<_> = batch.iter().map(|e| (&e.prompt[..], &e.target[..e.target.len() - 1])).collect();
    let queries = batch.iter().map(|example| example.target.len()).max().unwrap_or(0);
    let states = model.forward(&mut model.begin(&rows), queries); // [rows * queries, width]

    // The output layer is the costliest, so it is computed only where there is a target.
    let device = model.device();
    let count = targets(batch);
    let places = (1..).zip(batch).flat_map(|(row, example)| row * queries - example.target.len()..row * queries);
    let logits = model.logits(states.select(0, indices(places, [count], &device))); // [count, vocabulary]
    let targets = indices(batch.iter().flat_map(|example| example.target.iter().copied()), [count, 1], &device);
    log_softmax(logits, 1).gather(1, targets)
}

/// One epoch's batches, in random order. Each holds prompts of about one length, since padding costs as much
/// as text; the lengths are blurred so that the same examples do not always meet.
pub fn batches<'a>(examples: &'a [Example], size: usize, random: &mut Random) -> Vec<Vec<&'a Example>> {
    let mut order: Vec<_> = examples.iter().collect();
    order.sort_by_cached_key(|example| example.prompt.len() as u32 * random.random_range(700..1300));
    let mut batches: Vec<_> = order.chunks(size).map(<[_]>::to_vec).collect();
    batches.shuffle(random);
    batches
}

/// The share of the peak learning rate to use once `done` of training has passed: all of it for the
/// first half, then a straight line to zero, which lets the last items settle.
pub fn schedule(done: f64) -> f64 {
    (2.0 * (1.0 - done)).min(1.0)
}

#[cfg(test)]
mod tests {
    use burn::tensor::Device;
    use goodhart_benchmark::random::{Purpose, stream};

    use super::*;
    use crate::model::ModelConfig;

    fn examples() -> [Example; 2] {
        [Example { prompt: vec![1, 2, 3], target: vec![4] }, Example { prompt: vec![5], target: vec![6, 7, 8] }]
    }

    #[test]
    fn a_batch_weighs_every_target_token_equally() {
        let model = ModelConfig::tiny(260, 8).init(1, &Device::flex());
        let [short, long] = examples();
        let of = |batch: &[&Example]| loss(&model, batch).into_scalar::<f32>();
        assert!((of(&[&short, &long]) - (of(&[&short]) + 3.0 * of(&[&long])) / 4.0).abs() < 1e-5);
    }

    #[test]
    fn the_loss_starts_near_a_blind_guess_and_falls() {
        let mut trainer = Trainer::new(ModelConfig::tiny(260, 8).init(1, &Device::flex().autodiff()));
        let [short, long] = examples();
        let losses: Vec<_> =
            (0..40).map(|_| pollster::block_on(trainer.step(&[&short, &long], 0.01)).unwrap()).collect();
        assert!((losses[0] - 260_f32.ln()).abs() < 1.5 && losses[39] < 0.1, "{losses:?}");
    }

    #[test]
    fn an_epoch_uses_every_example_once_and_keeps_long_from_short() {
        let examples = [1, 90, 2, 95, 3, 99].map(|length| Example { prompt: vec![0; length], target: vec![0] });
        let lengths = |batch: &Vec<&Example>| batch.iter().map(|example| example.prompt.len()).sum();
        let mut totals: Vec<usize> =
            batches(&examples, 3, &mut stream(1, Purpose::Batches)).iter().map(lengths).collect();
        totals.sort_unstable();
        assert_eq!(totals, [1 + 2 + 3, 90 + 95 + 99]);
    }

    #[test]
    fn a_piece_takes_what_fits_with_its_padding_and_never_nothing() {
        let examples = [1, 4, 2].map(|length| Example { prompt: vec![0; length], target: vec![0] });
        assert_eq!([0, 9, 10, 14, 15].map(|tokens| fitting(&examples.each_ref(), tokens)), [1, 1, 2, 2, 3]);
    }

    #[test]
    fn the_rate_holds_and_then_falls() {
        assert_eq!([0.0, 0.5, 0.75, 1.0].map(schedule), [1.0, 1.0, 0.5, 0.0]);
    }
}
