//! The size of a language model, and what it costs to adapt one with LoRA.

use crate::checkpoint::Base;

/// The rank of each adapter, as in Zhang, Dominguez-Olmedo and Hardt (2026).
pub const RANK: usize = 8;
/// A batch is learnt from in pieces of at most this many tokens. Each token takes memory, and each piece reads all weights.
pub const PIECE_TOKENS: usize = 256;
/// What one language model may use, of WebAssembly's 4,096.
pub const MOST_MEGABYTES: f64 = 3000.0;

/// The tokenizer, the items and the worker itself.
const FIXED_MEGABYTES: f64 = 90.0;
/// Fitted to the CPU worker on the machine of `docs/contributing/performance.md`.
const FLOPS: f64 = 22e9;

/// How a model's blocks are built, and its tensors named.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Black et al. (2022), which Pythia follows.
    NeoX,
    /// Touvron et al. (2023), which SmolLM2 and Qwen2 follow.
    Llama,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub layout: Layout,
    pub vocabulary: usize,
    /// Numbers for each token.
    pub width: usize,
    /// The width of the feed-forward networks.
    pub inner: usize,
    pub layers: usize,
    pub heads: usize,
    /// Heads of keys and values, each of which several heads may share.
    pub key_heads: usize,
    pub head_width: usize,
    /// Whether the table of tokens is also the output layer.
    pub tied: bool,
    /// Whether its weights have 16 bits, and not 32.
    pub is_halved: bool,
}

impl Shape {
    pub const PYTHIA: Self = Self {
        layout: Layout::NeoX,
        vocabulary: 50_304,
        width: 128,
        inner: 512,
        layers: 6,
        heads: 4,
        key_heads: 4,
        head_width: 32,
        tied: false,
        is_halved: true,
    };
    pub const SMOL: Self = Self {
        layout: Layout::Llama,
        vocabulary: 49_152,
        width: 576,
        inner: 1536,
        layers: 30,
        heads: 9,
        key_heads: 3,
        head_width: 64,
        tied: true,
        is_halved: true,
    };
    pub const SMOL_360: Self = Self { width: 960, inner: 2560, layers: 32, heads: 15, key_heads: 5, ..Self::SMOL };
    pub const QWEN: Self =
        Self { vocabulary: 151_936, width: 896, inner: 4864, layers: 24, heads: 14, key_heads: 2, ..Self::SMOL };

    /// Any other model's is known only from its files.
    pub fn of(base: &Base) -> Option<Self> {
        Some([Self::PYTHIA, Self::SMOL, Self::SMOL_360, Self::QWEN][Base::WRITERS.iter().position(|it| it == base)?])
    }

    /// Not counting biases and norms.
    pub fn parameters(&self) -> f64 {
        self.in_blocks() + self.in_table() * if self.tied { 1.0 } else { 2.0 }
    }

    /// The memory to train it on sequences of up to `tokens`.
    pub fn megabytes(&self, tokens: usize) -> f64 {
        let [width, inner, layers, vocabulary, tokens] =
            [self.width, self.inner, self.layers, self.vocabulary, tokens.max(PIECE_TOKENS)].map(|size| size as f64);
        let kept = tokens * (layers * (8.0 * width + 3.0 * inner) + vocabulary);
        // The adapters, their gradient twice, and AdamW's two moments.
        let learnt = 5.0 * RANK as f64 * layers * (10.0 * width + 3.0 * inner);
        FIXED_MEGABYTES + (if self.is_halved { 2.0 } else { 4.0 } * self.parameters() + 4.0 * (kept + learnt)) / 1e6
    }

    /// The time to read so many tokens and predict so many, on one core of the reference machine.
    pub fn seconds(&self, read: f64, predicted: f64) -> f64 {
        2.0 * (read * self.in_blocks() + predicted * self.in_table()) / FLOPS
    }

    fn in_table(&self) -> f64 {
        self.vocabulary as f64 * self.width as f64
    }

    fn in_blocks(&self) -> f64 {
        let networks = if self.layout == Layout::Llama { 3.0 } else { 2.0 };
        let attention = 2.0 * (self.heads + self.key_heads) as f64 * self.head_width as f64;
        self.layers as f64 * self.width as f64 * (attention + networks * self.inner as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_models_are_as_large_as_their_names_say() {
        assert_eq!(
            Base::WRITERS.map(|it| (Shape::of(&it).unwrap().parameters() / 1e6).round()),
            [14.0, 134.0, 362.0, 494.0]
        );
    }
}
