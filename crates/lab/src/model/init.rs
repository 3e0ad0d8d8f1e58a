//! Starting weights. The devices' own random streams differ, so these come from ours.

use burn::module::Param;
use burn::nn::{Embedding, LayerNorm, LayerNormConfig, Linear};
use burn::tensor::{Device, Tensor, TensorData};
use goodhart_benchmark::random::{Purpose, Random, stream};
use rand::RngExt;
use rand_distr::StandardNormal;

/// Builds layers on a device, in order, from one seed.
pub(super) struct Init<'a> {
    random: Random,
    device: &'a Device,
}

impl<'a> Init<'a> {
    pub fn new(seed: u32, device: &'a Device) -> Self {
        Self { random: stream(seed, Purpose::Weights), device }
    }

    pub fn linear(&mut self, inputs: usize, outputs: usize) -> Linear {
        Linear {
            weight: self.normal([inputs, outputs], inputs, 1.0),
            bias: Some(Param::from_tensor(Tensor::zeros([outputs], self.device))),
        }
    }

    pub fn embedding(&mut self, entries: usize, width: usize, gain: f32) -> Embedding {
        Embedding { weight: self.normal([entries, width], width, gain) }
    }

    pub fn norm(&self, width: usize) -> LayerNorm {
        LayerNormConfig::new(width).init(self.device)
    }

    /// The deviation is `gain`/√`fan_in`. GPT-2's flat 0.02 suits a width of 768; at 32 it makes learning far slower.
    fn normal(&mut self, shape: [usize; 2], fan_in: usize, gain: f32) -> Param<Tensor<2>> {
        let deviation = gain / (fan_in as f32).sqrt();
        let values = (0..shape[0] * shape[1]).map(|_| deviation * self.random.sample::<f32, _>(StandardNormal));
        Param::from_tensor(Tensor::from_data(TensorData::new(values.collect(), shape), self.device))
    }
}
