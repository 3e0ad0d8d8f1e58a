//! A step of learning, for any model whose weights are one tensor.

use burn::tensor::Device;
use goodhart_kernels::{AdamW, Matrix, add, multiply};

pub(crate) struct Learner {
    /// Outside the graph. Absent only within a step, so that it can be changed in place.
    weights: Option<Matrix>,
    optimiser: AdamW,
    /// 0 for each weight that is not to be learnt.
    mask: Option<Matrix>,
    /// Of the losses since the last update.
    gradient: Option<Matrix>,
}

impl Learner {
    pub fn new(weights: Matrix, beta_2: f32) -> Self {
        Self { weights: Some(weights.without_autodiff()), optimiser: AdamW::new(beta_2), mask: None, gradient: None }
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

    /// Adds the gradient of a `loss` to that for the next update, and returns the loss.
    pub fn add(&mut self, loss: impl FnOnce(&Matrix) -> Matrix) -> Matrix {
        let weights = self.weights().autodiff().require_grad();
        let loss = loss(&weights);
        let gradient = weights.grad_remove(&mut loss.backward()).expect("the loss depends on the weights");
        self.gradient = Some(self.gradient.iter().fold(gradient, add));
        loss.without_autodiff()
    }

    pub fn update(&mut self, rate: f64) {
        if let Some(gradient) = self.gradient.take() {
            let gradient = self.mask.iter().fold(gradient, multiply);
            self.weights = self.weights.take().map(|weights| self.optimiser.step(weights, &gradient, rate));
        }
    }

    /// Both at once.
    pub fn step(&mut self, rate: f64, loss: impl FnOnce(&Matrix) -> Matrix) -> Matrix {
        let loss = self.add(loss);
        self.update(rate);
        loss
    }
}
