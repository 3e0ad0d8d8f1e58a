//! Builds a language model from the tensors that `transformers` saves, or from random ones of the same shapes.

use burn::module::Param;
use burn::tensor::{Device, Tensor, TensorData};
use goodhart_benchmark::random::{Purpose, Random, stream};
use goodhart_datasets::checkpoint::shape::{Layout, RANK, Shape};
use goodhart_datasets::checkpoint::weights::{File, Weights};
use goodhart_datasets::checkpoint::{Config, ModelError};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::LanguageModel;
use super::block::Block;
use super::layers::{Adapted, Norm};
use super::rotary::Rotary;

/// Where the frozen weights come from.
pub enum Source<'a, F> {
    Saved(&'a Weights<F>),
    /// As an untrained model's are.
    Random,
}

impl LanguageModel {
    /// The adapters depend only on the seed, so a model and its control start with the same ones.
    pub async fn load(
        config: &Config,
        source: Source<'_, impl File>,
        seed: u32,
        device: &Device,
    ) -> Result<Self, ModelError> {
        let Shape { layout, vocabulary, width, layers, head_width, tied, .. } = config.shape;
        let [weights, adapters] = [Purpose::Weights, Purpose::Adapters].map(|purpose| stream(seed, purpose));
        let mut loader = Loader { config, source, weights, adapters, device };
        let [top, tokens, norm, head] = match layout {
            Layout::NeoX => ["gpt_neox", "embed_in", "final_layer_norm", "embed_out"],
            Layout::Llama => ["model", "embed_tokens", "norm", "lm_head"],
        };
        let tokens = loader.matrix(&format!("{top}.{tokens}"), [vocabulary, width], 1.0).await?;
        let tokens = loader.frozen(tokens, vocabulary);
        let mut blocks = Vec::new();
        for layer in 0..layers {
            blocks.push(loader.block(&format!("{top}.layers.{layer}")).await?);
        }
        let head = if tied { None } else { Some(loader.matrix(head, [vocabulary, width], 1.0).await?) };
        // A frozen random output layer caps every logit. At the usual gain of 1, adapters can hardly memorise.
        let boldness = 3.0 * (vocabulary as f32).ln() / (width as f32).sqrt();
        Ok(Self {
            tokens,
            blocks,
            norm: loader.norm(&format!("{top}.{norm}"), boldness).await?,
            head: head.map(|head| loader.frozen(head, vocabulary)),
            rotary: Rotary { frequencies: config.frequencies.clone(), head_width },
        })
    }
}

struct Loader<'a, F> {
    config: &'a Config,
    source: Source<'a, F>,
    weights: Random,
    adapters: Random,
    device: &'a Device,
}

/// A linear layer's weights and bias, on their way to the device.
type Parts = (Vec<f32>, Option<Vec<f32>>);

impl<F: File> Loader<'_, F> {
    async fn block(&mut self, at: &str) -> Result<Block, ModelError> {
        let &Config { shape, attention_bias, network_bias, activation, parallel, .. } = self.config;
        let Shape { layout, width, inner, heads, key_heads, head_width, layers, .. } = shape;
        // As in GPT-2, what a block adds starts small, or a deep model would forget its input.
        let adding = (2.0 * layers as f32).sqrt().recip();
        let mut read = async |name: &str, shape, gain| {
            let biased = if name.starts_with("mlp") { network_bias } else { attention_bias };
            self.parts(&format!("{at}.{name}"), shape, gain, biased).await
        };
        let (asking, offering) = (heads * head_width, key_heads * head_width);
        let ([query, key, value], output, expand, gated, contract) = match layout {
            Layout::NeoX => (
                untangle(&read("attention.query_key_value", [3 * width, width], 1.0).await?, heads),
                read("attention.dense", [width, width], adding).await?,
                read("mlp.dense_h_to_4h", [inner, width], 1.0).await?,
                None,
                read("mlp.dense_4h_to_h", [width, inner], adding).await?,
            ),
            Layout::Llama => (
                [
                    read("self_attn.q_proj", [asking, width], 1.0).await?,
                    read("self_attn.k_proj", [offering, width], 1.0).await?,
                    read("self_attn.v_proj", [offering, width], 1.0).await?,
                ],
                read("self_attn.o_proj", [width, asking], adding).await?,
                read("mlp.gate_proj", [inner, width], 1.0).await?,
                Some(read("mlp.up_proj", [inner, width], 1.0).await?),
                read("mlp.down_proj", [width, inner], adding).await?,
            ),
        };
        Ok(Block {
            attention_norm: self.norm(&format!("{at}.input_layernorm"), 1.0).await?,
            query: self.adapt(query, asking),
            key: self.adapt(key, offering),
            value: self.adapt(value, offering),
            output: self.adapt(output, width),
            network_norm: self.norm(&format!("{at}.post_attention_layernorm"), 1.0).await?,
            expand: self.adapt(expand, inner),
            gated: gated.map(|parts| self.adapt(parts, inner)),
            contract: self.adapt(contract, width),
            activation,
            parallel,
        })
    }

    async fn norm(&self, at: &str, untrained: f32) -> Result<Norm, ModelError> {
        let Shape { layout, width, .. } = self.config.shape;
        let gain = self.frozen(self.vector(&format!("{at}.weight"), width, untrained).await?, 1);
        let bias =
            if layout == Layout::NeoX { Some(self.vector(&format!("{at}.bias"), width, 0.0).await?) } else { None };
        Ok(Norm { gain, bias: bias.map(|bias| self.frozen(bias, 1)), epsilon: self.config.epsilon })
    }

    async fn parts(&mut self, at: &str, shape: [usize; 2], gain: f32, biased: bool) -> Result<Parts, ModelError> {
        let bias = if biased { Some(self.vector(&format!("{at}.bias"), shape[0], 0.0).await?) } else { None };
        Ok((self.matrix(at, shape, gain).await?, bias))
    }

    async fn matrix(&mut self, at: &str, shape: [usize; 2], gain: f32) -> Result<Vec<f32>, ModelError> {
        match self.source {
            Source::Saved(weights) => weights.tensor(&format!("{at}.weight"), &shape).await,
            Source::Random => Ok(normal(&mut self.weights, shape[0] * shape[1], gain / (shape[1] as f32).sqrt())),
        }
    }

    async fn vector(&self, name: &str, length: usize, untrained: f32) -> Result<Vec<f32>, ModelError> {
        match self.source {
            Source::Saved(weights) => weights.tensor(name, &[length]).await,
            Source::Random => Ok(vec![untrained; length]),
        }
    }

    fn adapt(&mut self, (weight, bias): Parts, outputs: usize) -> Adapted {
        let inputs = weight.len() / outputs;
        // The spread of PEFT's start.
        let down = normal(&mut self.adapters, inputs * RANK, (3.0 * inputs as f32).sqrt().recip());
        Adapted {
            weight: self.frozen(weight, outputs),
            bias: bias.map(|bias| self.frozen(bias, 1)),
            down: Param::from_tensor(self.tensor(down, inputs)),
            up: Param::from_tensor(Tensor::zeros([RANK, outputs], self.device)),
        }
    }

    fn frozen(&self, numbers: Vec<f32>, rows: usize) -> Param<Tensor<2>> {
        Param::from_tensor(self.tensor(numbers, rows)).set_require_grad(false)
    }

    fn tensor(&self, numbers: Vec<f32>, rows: usize) -> Tensor<2> {
        let shape = [rows, numbers.len() / rows];
        Tensor::from_data(TensorData::new(numbers, shape), self.device)
    }
}

/// GPT-NeoX saves a head's query, key and value together, a head after another.
fn untangle((weight, bias): &Parts, heads: usize) -> [Parts; 3] {
    let third =
        |all: &[f32], which| all.chunks(all.len() / (3 * heads)).skip(which).step_by(3).flatten().copied().collect();
    [0, 1, 2].map(|which| (third(weight, which), bias.as_ref().map(|bias| third(bias, which))))
}

fn normal(random: &mut Random, count: usize, deviation: f32) -> Vec<f32> {
    (0..count).map(|_| deviation * random.sample::<f32, _>(StandardNormal)).collect()
}
