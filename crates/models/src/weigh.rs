//! How likely a model finds a given answer.

use goodhart_protocol::Failure;

use crate::model::Network;
use crate::readback::Readback;
use crate::training::{Example, tokens};

/// The log-probability of each target token of each example. Calls `pulse` after every step.
pub async fn weigh(
    model: &impl Network,
    examples: &[Example],
    mut pulse: impl AsyncFnMut(),
) -> Result<Vec<Vec<f32>>, Failure> {
    let groups = model.groups(&examples.iter().map(|it| tokens(&[it])).collect::<Vec<_>>());
    let (mut likelihoods, mut weights) = (Readback::default(), vec![Vec::new(); examples.len()]);
    for group in &groups {
        let batch: Vec<_> = group.iter().map(|&index| &examples[index]).collect();
        likelihoods.push(model.likelihoods(&batch), model.work(tokens(&batch))).await?;
        pulse().await;
    }
    likelihoods.finish().await?;
    for index in groups.into_iter().flatten() {
        weights[index].extend(likelihoods.arrived.drain(..examples[index].target.len()));
    }
    Ok(weights)
}
