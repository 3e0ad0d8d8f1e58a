//! The settings that are one of a few.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};

/// Where the items come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Source {
    /// The benchmark's own items, from the catalogue.
    Published,
    /// The generated counterpart, which needs no download.
    Builtin,
    /// A benchmark that this browser keeps.
    Own,
}

/// What does the arithmetic. Links hold it as it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Device {
    Cpu,
    WebGpu,
}

impl Device {
    /// Its name in a sentence.
    pub const fn name(self) -> &'static str {
        ["the CPU", "WebGPU"][self as usize]
    }

    pub const fn label(self) -> &'static str {
        ["CPU", "WebGPU"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Architecture {
    /// Reads the question and writes the answer in one stream, like GPT-2.
    Decoder,
    /// Reads the question with one stack of layers and writes the answer with another, like BART and T5.
    EncoderDecoder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Size {
    Tiny,
    Small,
    Medium,
}

impl Size {
    /// Attention heads in each block, at every size.
    pub const HEADS: usize = 4;

    /// Numbers for each token.
    pub const fn width(self) -> usize {
        [32, 64, 96][self as usize]
    }

    /// Blocks in each stack.
    pub const fn layers(self) -> usize {
        [1, 1, 2][self as usize]
    }

    /// The learning rate that suits it. At the smaller models' rate, the largest often fails to settle.
    pub const fn rate(self) -> f64 {
        [0.01, 0.01, 0.003][self as usize]
    }
}

/// How a model's answer is taken from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Scoring {
    /// It sees the question, and writes the answer.
    Generation,
    /// It sees the choices too, and writes a letter.
    Letter,
    /// Its answer is the choice that it finds likeliest.
    Choice,
}

/// The kind of rule that marks the answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Rule {
    Helm,
    Usual,
    Fuzzy,
}
