//! The models on offer.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Architecture {
    /// Reads the question and writes the answer in one stream, like GPT-2.
    Decoder,
    /// Reads the question with one stack of layers and writes the answer with another, like BART and T5.
    EncoderDecoder,
}

impl Architecture {
    pub const ALL: [Self; 2] = [Self::Decoder, Self::EncoderDecoder];

    /// Its name in links and in sentences.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Decoder => "decoder",
            Self::EncoderDecoder => "encoder-decoder",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Size {
    Tiny,
    Small,
    Medium,
}

impl Size {
    pub const ALL: [Self; 3] = [Self::Tiny, Self::Small, Self::Medium];
    /// Attention heads in each block, at every size.
    pub const HEADS: usize = 4;

    /// Its name in links and in sentences.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Tiny => "tiny",
            Self::Small => "small",
            Self::Medium => "medium",
        }
    }

    /// Numbers for each token.
    pub const fn width(self) -> usize {
        match self {
            Self::Tiny => 32,
            Self::Small => 64,
            Self::Medium => 96,
        }
    }

    /// The learning rate that suits it. At the smaller models' rate, the largest often fails to settle.
    pub const fn rate(self) -> f64 {
        match self {
            Self::Tiny | Self::Small => 0.01,
            Self::Medium => 0.003,
        }
    }

    /// Blocks in each stack.
    pub const fn layers(self) -> usize {
        match self {
            Self::Tiny | Self::Small => 1,
            Self::Medium => 2,
        }
    }
}
