//! A step of learning, for any model whose weights are one tensor.

use burn::tensor::Device;
use goodhart_kernels::{AdamW, Matrix};
use goodhart_protocol::Failure;

use crate::device_failure;

pub(crate) struct Learner {
    /// Outside the graph. Absent only within a step, so that it can be changed in place.
    weights: Option<Matrix>,
    optimiser: AdamW,
    /// 0 for each weight that is not to be learnt.
    mask: Option<Matrix>,
}

/// A loss that may still be on its way from the GPU.
pub(crate) struct Loss(Matrix);

impl Loss {
    /// Waiting for it also keeps the GPU's queue short, so that cancelling really stops the work.
    pub async fn read(self) -> Result<f32, Failure> {
        self.0.try_into_scalar_async().await.map_err(device_failure)
    }
}

impl Learner {
    pub fn new(weights: Matrix, beta_2: f32) -> Self {
        Self { weights: Some(weights.without_autodiff()), optimiser: AdamW::new(beta_2), mask: None }
    }

    pub fn masked(self, mask: &Matrix) -> Self {
        Self { mask: Some(mask.clone()), ..self }
    }

    /// As they stand. Later steps leave this copy alone.
    pub fn weights(&self) -> Matrix {
        self.weights.clone().expect("no step is under way")
    }

    /// Its device, with gradients.
    pub fn device(&self) -> Device {
        self.weights().device().autodiff()
    }

    /// Returns the `loss` from before the update.
    pub fn step(&mut self, rate: f64, loss: impl FnOnce(&Matrix) -> Matrix) -> Loss {
        let weights = self.weights.take().expect("no step is under way").autodiff().require_grad();
        let loss = loss(&weights);
        let gradient = weights.grad_remove(&mut loss.backward()).expect("the loss depends on the weights");
        let gradient = self.mask.iter().fold(gradient, |gradient, mask| gradient * mask.clone());
        self.weights = Some(self.optimiser.step(weights.without_autodiff(), &gradient, rate));
        Loss(loss.without_autodiff())
    }
}
