//! A quick test of a device against the CPU. A broken shader may only be logged, and leave wrong numbers.

use goodhart_protocol::Failure;

use crate::Backend;
use crate::model::ModelConfig;
use crate::training::{Example, Trainer};

/// The second and third losses depend on the backward pass and the optimiser too.
const STEPS: usize = 3;

/// Trains the same model from the same weights on `backend` and on the CPU, and returns the largest
/// difference between their losses. It is infinite if either loss is not a number.
pub async fn loss_difference(backend: &Backend) -> Result<f32, Failure> {
    Ok(largest_difference(&losses(backend).await?, &losses(&Backend::cpu()).await?))
}

async fn losses(backend: &Backend) -> Result<Vec<f32>, Failure> {
    // Uneven lengths and odd sizes, so that padding and masks are tested as well.
    let example = |n: usize| Example { prompt: (n..3 * n).collect(), target: (100..100 + n).rev().collect() };
    let examples = [2, 3, 5].map(example);
    let mut trainer = Trainer::new(ModelConfig::tiny(261, 16).init(0, &backend.device.clone().autodiff()));
    let mut losses = Vec::new();
    for _ in 0..STEPS {
        losses.push(trainer.step(&examples.each_ref(), 0.01).await?);
    }
    Ok(losses)
}

fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    let differences = a.iter().zip(b).map(|(a, b)| (a - b).abs());
    // `max` alone would pass over a NaN.
    differences.map(|d| if d.is_nan() { f32::INFINITY } else { d }).fold(0.0, f32::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_that_never_updated_its_weights_would_be_caught() {
        let losses = pollster::block_on(losses(&Backend::cpu())).unwrap();
        assert!(largest_difference(&losses, &[losses[0]; STEPS]) > 0.1, "{losses:?}");
    }

    #[test]
    fn a_nan_is_no_agreement() {
        assert_eq!(largest_difference(&[1.0, 2.0], &[1.5, 2.25]), 0.5);
        assert_eq!(largest_difference(&[f32::NAN, 2.0], &[1.0, 2.0]), f32::INFINITY);
    }
}
