//! How likely a model finds a given answer.

use goodhart_protocol::Failure;

use crate::device_failure;
use crate::model::Network;
use crate::training::Example;

/// The log-probability of each target token of each example. Calls `pulse` after every step.
pub async fn weigh(
    model: &impl Network,
    examples: &[Example],
    mut pulse: impl AsyncFnMut(),
) -> Result<Vec<Vec<f32>>, Failure> {
    let mut weights = vec![Vec::new(); examples.len()];
    for group in model.groups(&examples.iter().map(|it| it.prompt.len() + it.target.len()).collect::<Vec<_>>()) {
        let batch: Vec<_> = group.iter().map(|&index| &examples[index]).collect();
        let data = model.likelihoods(&batch).into_data_async().await.map_err(device_failure)?;
        let mut values = data.iter::<f32>();
        for index in group {
            weights[index].extend(values.by_ref().take(examples[index].target.len()));
        }
        pulse().await;
    }
    Ok(weights)
}
