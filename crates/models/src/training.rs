//! Training: predict each token of the answers, and nudge the weights with AdamW.

use goodhart_benchmark::random::Random;
use goodhart_kernels::{Sums, Term};
use goodhart_protocol::Failure;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::model::Network;
use crate::model::learner::Learner;
use crate::readback::Readback;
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
pub struct Trainer<N> {
    /// Its weights are the first ones.
    model: N,
    learner: Learner,
    /// The mean cross-entropy of each batch from before its update, in as many parts as the batch had pieces.
    pub losses: Readback,
}

impl<N: Network> Trainer<N> {
    pub fn new(model: N) -> Self {
        Self { learner: Learner::new(model.learnt().clone(), BETA_2), model, losses: Readback::default() }
    }

    /// Learns from one batch. If that is too large for the model, it goes in pieces, with a `pulse` between them.
    /// Returns how many.
    pub async fn step(
        &mut self,
        batch: &[&Example],
        rate: f64,
        mut pulse: impl AsyncFnMut(),
    ) -> Result<usize, Failure> {
        let (mut rest, mut pieces, weight) = (batch, 0, -1.0 / targets(batch) as f32);
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(fitting(rest, N::PIECE_TOKENS));
            let mean = Sums::new(
                (0..targets(piece)).map(|from| Term { to: 0, from, weight }).collect(),
                &self.learner.device(),
            );
            let loss =
                self.learner.add(|learnt| mean.forward(&self.model.with(learnt.clone()).likelihoods(piece), 0, 1));
            if rest.is_empty() {
                self.learner.update(rate)
            } else {
                pulse().await
            }
            self.losses.push(loss, 3.0 * self.model.work(tokens(piece))).await?;
            pieces += 1;
        }
        Ok(pieces)
    }

    /// The model as it stands, without gradients.
    pub fn snapshot(&self) -> N {
        self.model.with(self.learner.weights())
    }
}

/// How many of the first examples fit in so `many` tokens. At least one.
fn fitting(batch: &[&Example], many: usize) -> usize {
    (2..=batch.len()).take_while(|&count| tokens(&batch[..count]) <= many).last().unwrap_or(1)
}

pub fn tokens(batch: &[&Example]) -> usize {
    batch.iter().map(|example| example.prompt.len() + example.target.len()).sum()
}

/// The number of tokens to predict.
pub fn targets(batch: &[&Example]) -> usize {
    batch.iter().map(|example| example.target.len()).sum()
}

/// One epoch's batches, in random order. Each holds prompts of about one length, blurred so that the same examples do not always meet.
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

    #[test]
    fn a_piece_takes_what_fits_and_never_nothing() {
        let examples = [1, 4, 2].map(|length| Example { prompt: vec![0; length], target: vec![0] });
        assert_eq!([0, 6, 7, 9, 10].map(|tokens| fitting(&examples.each_ref(), tokens)), [1, 1, 2, 2, 3]);
    }
}
