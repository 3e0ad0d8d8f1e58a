//! `config.json`, in the spellings of `transformers` 4 and 5, with its defaults for what is left out.

use std::f64::consts::TAU;

use goodhart_words::quote;
use serde_json::Value;

use super::{CONFIG, ModelError, unmarked};
use crate::checkpoint::shape::{Layout, Shape};

/// No size in a model that could fit is larger.
const LARGEST: usize = 1 << 20;
const MOST_LAYERS: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activation {
    Gelu,
    GeluTanh,
    Relu,
    Silu,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Config {
    pub shape: Shape,
    /// The longest sequence that it can read.
    pub context: usize,
    /// The token that ends a text.
    pub end: usize,
    pub activation: Activation,
    /// What its norms add to a variance.
    pub epsilon: f64,
    /// Whether attention and the feed-forward network read the same input, rather than one after the other.
    pub parallel: bool,
    /// On the queries, keys and values.
    pub attention_bias: bool,
    pub output_bias: bool,
    pub network_bias: bool,
    /// For each pair of a head's numbers that turns with position, the angle of one step.
    pub frequencies: Vec<f64>,
}

impl Config {
    pub fn read(bytes: &[u8]) -> Result<Self, ModelError> {
        let json: Value =
            serde_json::from_slice(unmarked(bytes)).map_err(|error| ModelError::damaged(CONFIG, error))?;
        let kind = json["model_type"].as_str().or(json["architectures"][0].as_str());
        // Qwen2 is Llama with biases on its queries, keys and values.
        let is_qwen = matches!(kind, Some("qwen2" | "Qwen2ForCausalLM"));
        let layout = match kind {
            _ if is_qwen => Layout::Llama,
            Some("gpt_neox" | "GPTNeoXForCausalLM") => Layout::NeoX,
            Some("llama" | "LlamaForCausalLM") => Layout::Llama,
            Some(other) => return Err(ModelError::Architecture(other.into())),
            None => return Err(wrong("model_type")),
        };
        if !json["quantization_config"].is_null() {
            return Err(ModelError::Unsupported("quantised weights".into()));
        }
        let is_neox = layout == Layout::NeoX;
        let flag = |key, usual| field(&json, key, Some(usual), Value::as_bool);
        if flag("use_sliding_window", false)? {
            return Err(ModelError::Unsupported("attention in a sliding window".into()));
        }
        let (shape, biased) = (shape(&json, layout)?, !is_qwen && flag("attention_bias", is_neox)?);
        let ends = |value: &Value| whole(value.get(0).unwrap_or(value)).filter(|&end| end < shape.vocabulary);
        let activation = match field(&json, "hidden_act", Some(if is_neox { "gelu" } else { "silu" }), Value::as_str)? {
            "gelu" => Activation::Gelu,
            "gelu_new" | "gelu_fast" | "gelu_pytorch_tanh" => Activation::GeluTanh,
            "relu" => Activation::Relu,
            "silu" | "swish" => Activation::Silu,
            other => return Err(ModelError::Unsupported(format!("the activation {}", quote(other)))),
        };
        let (epsilon, usual) = if is_neox { ("layer_norm_eps", 1e-5) } else { ("rms_norm_eps", 1e-6) };
        Ok(Self {
            shape,
            context: field(&json, "max_position_embeddings", Some(2048), whole)?,
            end: field(&json, "eos_token_id", ends(&2.into()), ends)?,
            activation,
            epsilon: field(&json, epsilon, Some(usual), positive)?,
            parallel: is_neox && flag("use_parallel_residual", true)?,
            attention_bias: is_qwen || biased,
            output_bias: biased,
            network_bias: is_neox || (!is_qwen && flag("mlp_bias", false)?),
            frequencies: frequencies(&json, &shape)?,
        })
    }

    /// Fails unless it can be trained on sequences of `tokens` within `room` megabytes.
    pub fn check_room(&self, tokens: usize, room: f64) -> Result<(), ModelError> {
        let needs = self.shape.megabytes(tokens);
        if needs > room { Err(ModelError::TooLarge { needs, room }) } else { Ok(()) }
    }
}

fn shape(json: &Value, layout: Layout) -> Result<Shape, ModelError> {
    let size = |key, usual| field(json, key, usual, |value| whole(value).filter(|size| (1..=LARGEST).contains(size)));
    let (width, heads) = (size("hidden_size", None)?, size("num_attention_heads", None)?);
    let (key_heads, head_width) = match layout {
        Layout::NeoX => (heads, Some(width / heads).filter(|each| each * heads == width).ok_or(wrong("hidden_size"))?),
        Layout::Llama => {
            (size("num_key_value_heads", Some(heads))?, size("head_dim", Some(width / heads).filter(|&it| it > 0))?)
        }
    };
    Ok(Shape {
        layout,
        vocabulary: size("vocab_size", None)?,
        width,
        inner: size("intermediate_size", None)?,
        layers: Some(size("num_hidden_layers", None)?)
            .filter(|&it| it <= MOST_LAYERS)
            .ok_or(wrong("num_hidden_layers"))?,
        heads,
        key_heads: heads.is_multiple_of(key_heads).then_some(key_heads).ok_or(wrong("num_key_value_heads"))?,
        head_width,
        tied: field(json, "tie_word_embeddings", Some(false), Value::as_bool)?,
        is_halved: ["dtype", "torch_dtype"]
            .iter()
            .any(|&key| matches!(json[key].as_str(), Some("float16" | "bfloat16"))),
    })
}

/// Rotary positions (Su et al., 2021), perhaps stretched for a longer context.
fn frequencies(json: &Value, shape: &Shape) -> Result<Vec<f64>, ModelError> {
    let rope = if json["rope_parameters"].is_object() { &json["rope_parameters"] } else { &json["rope_scaling"] };
    let either = |new, old, usual| {
        let outside = field(json, old, Some(field(json, new, Some(usual), positive)?), positive)?;
        field(rope, new, Some(outside), positive)
    };
    let base = either("rope_theta", "rotary_emb_base", 10_000.0)?;
    let share = if shape.layout == Layout::NeoX { either("partial_rotary_factor", "rotary_pct", 0.25)? } else { 1.0 };
    let turned = (shape.head_width as f64 * share) as usize;
    if turned > shape.head_width || !turned.is_multiple_of(2) {
        return Err(ModelError::Unsupported(format!(
            "rotary positions on {turned} of a head’s {} numbers",
            shape.head_width
        )));
    }
    let plain = (0..turned).step_by(2).map(|pair| base.powf(-(pair as f64) / turned as f64));
    let number = |key| field(rope, key, None, positive);
    match rope["rope_type"].as_str().or(rope["type"].as_str()).unwrap_or("default") {
        "default" => Ok(plain.collect()),
        "linear" => number("factor").map(|factor| plain.map(|frequency| frequency / factor).collect()),
        "llama3" => {
            let (factor, context) = (number("factor")?, number("original_max_position_embeddings")?);
            let (low, high) = (number("low_freq_factor")?, number("high_freq_factor")?);
            // Slow waves are stretched, quick ones are kept, and those between are blended.
            let kept = |frequency: f64| ((context * frequency / TAU - low) / (high - low)).clamp(0.0, 1.0);
            Ok(plain.map(|frequency| frequency * (kept(frequency) + (1.0 - kept(frequency)) / factor)).collect())
        }
        other => Err(ModelError::Unsupported(format!("rotary positions of the kind {}", quote(other)))),
    }
}

fn field<'a, T>(
    json: &'a Value,
    key: &str,
    usual: Option<T>,
    read: impl Fn(&'a Value) -> Option<T>,
) -> Result<T, ModelError> {
    if json[key].is_null() { usual } else { read(&json[key]) }.ok_or_else(|| wrong(key))
}

fn whole(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

fn positive(value: &Value) -> Option<f64> {
    value.as_f64().filter(|&number| number > 0.0)
}

fn wrong(key: &str) -> ModelError {
    ModelError::damaged(CONFIG, format!("its “{key}” is missing or impossible"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(kind: &str, more: &str) -> Result<Config, ModelError> {
        let sizes =
            r#""vocab_size":9,"hidden_size":32,"intermediate_size":8,"num_hidden_layers":1,"num_attention_heads":2"#;
        Config::read(format!("\u{feff}{{\"model_type\":\"{kind}\",{sizes}{more}}}").as_bytes())
    }

    #[test]
    fn the_old_and_new_spellings_of_rotary_positions_agree() {
        let old = read("gpt_neox", r#","rotary_pct":0.25,"rotary_emb_base":100,"rope_scaling":null"#).unwrap();
        let new = read("gpt_neox", r#","rope_parameters":{"partial_rotary_factor":0.25,"rope_theta":100.0}"#);
        assert_eq!((&old.frequencies, Ok(&old)), (&vec![1.0, 0.1], new.as_ref()));
        let linear = read("llama", r#","head_dim":4,"rope_theta":100,"rope_scaling":{"type":"linear","factor":2}"#);
        assert_eq!(linear.unwrap().frequencies, [0.5, 0.05]);
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (kind, more, cause) in [
            ("gpt2", "", "architecture is “gpt2”"),
            ("llama", r#","quantization_config":{}"#, "quantised"),
            ("llama", r#","hidden_act":"mish""#, "“mish”"),
            ("llama", r#","rope_scaling":{"rope_type":"yarn"}"#, "“yarn”"),
            ("llama", r#","num_key_value_heads":3"#, "num_key_value_heads"),
            ("llama", r#","num_attention_heads":0"#, "num_attention_heads"),
            ("llama", r#","num_attention_heads":64"#, "head_dim"),
            ("llama", r#","eos_token_id":[9]"#, "eos_token_id"),
            ("gpt_neox", r#","rotary_pct":2"#, "32 of a head’s 16"),
            ("llama", ",", "trailing comma"),
        ] {
            let message = read(kind, more).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
        assert!(Config::read(b"[]").unwrap_err().to_string().contains("model_type"));
    }

    #[test]
    fn a_model_that_would_not_fit_is_told_by_its_configuration_alone() {
        let large = read("llama", r#","hidden_size":4096,"intermediate_size":11008,"num_hidden_layers":32"#).unwrap();
        assert!(large.check_room(0, 3000.0).unwrap_err().to_string().contains("the limit here is 3000 MB"));
        assert_eq!(read("llama", "").unwrap().check_room(0, 3000.0), Ok(()));
    }
}
