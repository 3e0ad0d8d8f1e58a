//! Builds a language model from the tensors that `transformers` saves, or from random ones of the same shapes.

use burn::tensor::Device;
use goodhart_benchmark::random::{Purpose, Random, stream};
use goodhart_datasets::checkpoint::shape::{Layout, RANK, Shape};
use goodhart_datasets::checkpoint::weights::{File, Kind, Saved, Weights};
use goodhart_datasets::checkpoint::{Config, ModelError};
use goodhart_kernels::{Activation, Adapted, Frozen, Norm, Precision};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::block::{Block, FrozenNorm};
use super::{LanguageModel, Layers};
use crate::matrix;

/// LoRA's alpha over its rank.
const STRENGTH: f32 = 32.0 / RANK as f32;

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
        let Shape { layout, vocabulary, width, layers, tied, .. } = config.shape;
        let [for_weights, for_adapters] = [Purpose::Weights, Purpose::Adapters].map(|purpose| stream(seed, purpose));
        let mut loader =
            Loader { config, source, for_weights, for_adapters, adapters: Vec::new(), parameters: 0, device };
        let [top, tokens, norm, head] = match layout {
            Layout::NeoX => ["gpt_neox", "embed_in", "final_layer_norm", "embed_out"],
            Layout::Llama => ["model", "embed_tokens", "norm", "lm_head"],
        };
        let tokens = frozen(
            &loader.matrix(&format!("{top}.{tokens}"), [vocabulary, width], 1.0).await?,
            [vocabulary, width],
            device,
        );
        let head = match tied {
            true => tokens.clone(),
            false => frozen(&loader.matrix(head, [vocabulary, width], 1.0).await?, [vocabulary, width], device),
        };
        let mut blocks = Vec::new();
        for layer in 0..layers {
            blocks.push(loader.block(&format!("{top}.layers.{layer}")).await?);
        }
        // A frozen random output layer caps every logit. At the usual gain of 1, adapters can hardly memorise.
        let boldness = 3.0 * (vocabulary as f32).ln() / (width as f32).sqrt();
        let norm = loader.norm(&format!("{top}.{norm}"), boldness).await?;
        let layers = Layers { config: config.clone(), tokens, blocks, norm, head, parameters: loader.parameters };
        let count = loader.adapters.len();
        Ok(Self { adapters: matrix(loader.adapters, count, device), layers: layers.into() })
    }
}

struct Loader<'a, F> {
    config: &'a Config,
    source: Source<'a, F>,
    for_weights: Random,
    for_adapters: Random,
    adapters: Vec<f32>,
    /// Frozen ones so far.
    parameters: usize,
    device: &'a Device,
}

/// A linear layer's weights and bias, on their way to the device.
type Parts = (Saved, Option<Vec<f32>>);

impl<F: File> Loader<'_, F> {
    async fn block(&mut self, at: &str) -> Result<Block, ModelError> {
        let &Config { shape, attention_bias, output_bias, network_bias, activation, parallel, .. } = self.config;
        let Shape { layout, width, inner, heads, key_heads, head_width, layers, .. } = shape;
        // As in GPT-2, what a block adds starts small, or a deep model would forget its input.
        let adding = (2.0 * layers as f32).sqrt().recip();
        let mut read =
            async |name: &str, shape, gain, biased| self.parts(&format!("{at}.{name}"), shape, gain, biased).await;
        let (asking, offering) = (heads * head_width, key_heads * head_width);
        let ([query, mut key, value], output, expand, gated, contract) = match layout {
            Layout::NeoX => (
                untangle(&read("attention.query_key_value", [3 * width, width], 1.0, attention_bias).await?, heads),
                read("attention.dense", [width, width], adding, output_bias).await?,
                read("mlp.dense_h_to_4h", [inner, width], 1.0, network_bias).await?,
                None,
                read("mlp.dense_4h_to_h", [width, inner], adding, network_bias).await?,
            ),
            Layout::Llama => (
                [
                    read("self_attn.q_proj", [asking, width], 1.0, attention_bias).await?,
                    read("self_attn.k_proj", [offering, width], 1.0, attention_bias).await?,
                    read("self_attn.v_proj", [offering, width], 1.0, attention_bias).await?,
                ],
                read("self_attn.o_proj", [width, asking], adding, output_bias).await?,
                read("mlp.gate_proj", [inner, width], 1.0, network_bias).await?,
                Some(read("mlp.up_proj", [inner, width], 1.0, network_bias).await?),
                read("mlp.down_proj", [width, inner], adding, network_bias).await?,
            ),
        };
        // Where a key does not turn, its bias adds the same to all of a query's scores, and so changes no share of
        // attention. Pythia's is large enough to round away the scores' last digits.
        for head in key.1.iter_mut().flat_map(|bias| bias.chunks_exact_mut(head_width)) {
            head[2 * self.config.frequencies.len()..].fill(0.0);
        }
        Ok(Block {
            attention_norm: self.norm(&format!("{at}.input_layernorm"), 1.0).await?,
            query: self.adapt(query, [asking, width]),
            key: self.adapt(key, [offering, width]),
            value: self.adapt(value, [offering, width]),
            output: self.adapt(output, [width, asking]),
            network_norm: self.norm(&format!("{at}.post_attention_layernorm"), 1.0).await?,
            expand: self.adapt(expand, [inner, width]),
            gated: gated.map(|parts| self.adapt(parts, [inner, width])),
            contract: self.adapt(contract, [width, inner]),
            activation: [Activation::Gelu, Activation::GeluTanh, Activation::Relu, Activation::Silu]
                [activation as usize],
            parallel,
        })
    }

    async fn norm(&mut self, at: &str, untrained: f32) -> Result<FrozenNorm, ModelError> {
        let (width, centres) = (self.config.shape.width, self.config.shape.layout == Layout::NeoX);
        let mut weights = self.vector(&format!("{at}.weight"), width, untrained).await?;
        weights.extend(if centres { self.vector(&format!("{at}.bias"), width, 0.0).await? } else { vec![0.0; width] });
        Ok(FrozenNorm(
            Norm { at: 0, epsilon: self.config.epsilon as f32, centres },
            matrix(weights, 2 * width, self.device),
        ))
    }

    async fn parts(&mut self, at: &str, shape: [usize; 2], gain: f32, biased: bool) -> Result<Parts, ModelError> {
        let bias = if biased { Some(self.vector(&format!("{at}.bias"), shape[0], 0.0).await?) } else { None };
        Ok((self.matrix(at, shape, gain).await?, bias))
    }

    async fn matrix(&mut self, at: &str, shape: [usize; 2], gain: f32) -> Result<Saved, ModelError> {
        self.parameters += shape[0] * shape[1];
        if let Source::Saved(weights) = self.source {
            return weights.tensor(&format!("{at}.weight"), &shape).await;
        }
        let numbers = normal(&mut self.for_weights, shape[0] * shape[1], gain / (shape[1] as f32).sqrt());
        let halves: Vec<_> = numbers.map(|number| ((number.to_bits() >> 16) as u16).to_le_bytes()).collect();
        Ok(Saved { kind: Kind::Bf16, bytes: halves.into_flattened() })
    }

    async fn vector(&mut self, name: &str, length: usize, untrained: f32) -> Result<Vec<f32>, ModelError> {
        self.parameters += length;
        match self.source {
            Source::Saved(weights) => Ok(weights.tensor(name, &[length]).await?.numbers()),
            Source::Random => Ok(vec![untrained; length]),
        }
    }

    /// The first factor has the spread of PEFT's start. The second is zero, so the model starts as it was published.
    fn adapt(&mut self, (weight, bias): Parts, shape @ [outputs, inputs]: [usize; 2]) -> Adapted {
        let at = self.adapters.len();
        self.adapters.extend(normal(&mut self.for_adapters, RANK * inputs, (3.0 * inputs as f32).sqrt().recip()));
        self.adapters.resize(self.adapters.len() + outputs * RANK, 0.0);
        let bias = bias.map(|bias| matrix(bias, outputs, self.device));
        Adapted { frozen: frozen(&weight, shape, self.device), bias, at, rank: RANK, strength: STRENGTH }
    }
}

fn frozen(saved: &Saved, shape: [usize; 2], device: &Device) -> Frozen {
    Frozen::new(&saved.bytes, [Precision::F32, Precision::F16, Precision::Bf16][saved.kind as usize], shape, device)
}

/// GPT-NeoX saves a head's query, key and value together, a head after another.
fn untangle((weight, bias): &Parts, heads: usize) -> [Parts; 3] {
    fn third<T: Copy>(all: &[T], heads: usize, which: usize) -> Vec<T> {
        all.chunks(all.len() / (3 * heads)).skip(which).step_by(3).flatten().copied().collect()
    }
    let weight = |which| Saved { kind: weight.kind, bytes: third(&weight.bytes, heads, which) };
    [0, 1, 2].map(|which| (weight(which), bias.as_ref().map(|bias| third(bias, heads, which))))
}

fn normal(random: &mut Random, count: usize, deviation: f32) -> impl Iterator<Item = f32> {
    (0..count).map(move |_| deviation * random.sample::<f32, _>(StandardNormal))
}
