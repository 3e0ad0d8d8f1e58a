//! One step of LoRA, in burn's own operations and with its optimiser.

use burn::module::Module;
use burn::optim::{AdamWConfig, GradientsAccumulator, GradientsParams, ModuleOptimizer};
use goodhart_datasets::checkpoint::shape::PIECE_TOKENS;
use goodhart_protocol::Failure;

use super::LanguageModel;
use crate::device_failure;
use crate::model::Network;
use crate::training::{BETA_2, Example, Trainer, targets};

pub struct Adapting {
    model: LanguageModel,
    optimiser: ModuleOptimizer,
}

impl Trainer<LanguageModel> for Adapting {
    fn new(model: LanguageModel) -> Self {
        Self { model, optimiser: AdamWConfig::new().with_beta_2(BETA_2).with_weight_decay(0.01).init() }
    }

    async fn step(&mut self, batch: &[&Example], rate: f64, mut pulse: impl AsyncFnMut()) -> Result<f32, Failure> {
        let (mut gradients, mut total, mut rest) = (GradientsAccumulator::new(), 0.0, batch);
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(fitting(rest, PIECE_TOKENS));
            let loss = -self.model.likelihoods(piece).mean() * (targets(piece) as f32 / targets(batch) as f32);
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

    fn snapshot(&self) -> LanguageModel {
        self.model.valid()
    }
}

/// How many of the first examples, padded to the longest, fit in so many `tokens`. At least one.
fn fitting(batch: &[&Example], tokens: usize) -> usize {
    let longest = |count: usize| batch[..count].iter().map(|it| it.prompt.len() + it.target.len()).max().unwrap_or(0);
    (2..=batch.len()).take_while(|&count| count * longest(count) <= tokens).last().unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_takes_what_fits_with_its_padding_and_never_nothing() {
        let examples = [1, 4, 2].map(|length| Example { prompt: vec![0; length], target: vec![0] });
        assert_eq!([0, 9, 10, 14, 15].map(|tokens| fitting(&examples.each_ref(), tokens)), [1, 1, 2, 2, 3]);
    }
}
