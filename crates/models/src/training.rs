//! Training: predict each token of the answers, and nudge the weights with AdamW.

use goodhart_benchmark::random::Random;
use goodhart_protocol::Failure;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::tokenizer::Token;

/// How slowly AdamW forgets the size of past gradients. Runs here are too short for the usual 0.999.
pub const BETA_2: f32 = 0.95;

/// A prompt, and the tokens that should follow it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Example {
    /// Read but not predicted. At least one token.
    pub prompt: Vec<Token>,
    /// Predicted. At least one token.
    pub target: Vec<Token>,
}

/// A model in training, with its optimiser's state.
pub trait Trainer<N> {
    /// The model must be on a device with gradients.
    fn new(model: N) -> Self;

    /// Learns from one batch, and returns its mean cross-entropy from before the update. A batch that is too large
    /// for the model is learnt from in pieces, with a `pulse` between them.
    fn step(
        &mut self,
        batch: &[&Example],
        rate: f64,
        pulse: impl AsyncFnMut(),
    ) -> impl Future<Output = Result<f32, Failure>>;

    /// The model as it stands, without gradients.
    fn snapshot(&self) -> N;
}

/// The number of tokens to predict.
pub fn targets(batch: &[&Example]) -> usize {
    batch.iter().map(|example| example.target.len()).sum()
}

/// One epoch's batches, in random order. Each holds prompts of about one length, since a language model pays
/// for padding; the lengths are blurred so that the same examples do not always meet.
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
    use goodhart_benchmark::random::{Purpose, stream};

    use super::*;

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
    fn the_rate_holds_and_then_falls() {
        assert_eq!([0.0, 0.5, 0.75, 1.0].map(schedule), [1.0, 1.0, 0.5, 0.0]);
    }
}
