//! A published language model, GPT-NeoX, Llama or Qwen2, frozen under LoRA adapters (Hu et al., 2021).

mod block;
mod load;

use std::sync::Arc;

use goodhart_datasets::checkpoint::{Config, shape};
use goodhart_kernels::{Frozen, Matrix, Rotary, zeros};
pub use load::Source;

use self::block::{Block, FrozenNorm};
use super::block::Memory;
use super::reading::Fresh;
use super::{Network, Reading};
use crate::tokenizer::Token;

/// Tokens that are read together in a test. Each step widens every weight once, however many rows it has.
const GROUP_TOKENS: usize = 800;

#[derive(Debug, Clone)]
pub struct LanguageModel {
    adapters: Matrix,
    layers: Arc<Layers>,
}

#[derive(Debug)]
struct Layers {
    config: Config,
    tokens: Frozen,
    blocks: Vec<Block>,
    norm: FrozenNorm,
    /// It may be `tokens` itself.
    head: Frozen,
    /// Frozen ones.
    parameters: usize,
}

impl Network for LanguageModel {
    const PIECE_TOKENS: usize = shape::PIECE_TOKENS;

    fn learnt(&self) -> &Matrix {
        &self.adapters
    }

    fn with(&self, adapters: Matrix) -> Self {
        Self { adapters, layers: self.layers.clone() }
    }

    fn begin(&self, rows: &[(&[Token], &[Token])], room: Option<usize>) -> Reading {
        let (mut reading, shape) = (Reading::new(rows, false, room), self.layers.config.shape);
        let cache = |_| zeros([reading.keys(), 2 * shape.key_heads * shape.head_width], &self.adapters);
        reading.memories = (0..shape.layers).map(|_| Memory { own: room.map(cache), encoded: None }).collect();
        reading
    }

    fn logits(&self, reading: &mut Reading, wanted: &[usize]) -> Matrix {
        let (Layers { config, tokens, blocks, norm, head, .. }, device) = (&*self.layers, self.adapters.device());
        // Nothing reads the last block's other tokens, so it need not compute them.
        let [earlier, last] = [None, Some(wanted)].map(|wanted| {
            let rotary = Rotary::new(&config.frequencies, config.shape.head_width, &reading.positions(wanted), &device);
            (reading.view(wanted, config.shape.heads, &device), rotary)
        });
        let mut x = match &reading.fresh {
            Fresh::Known(known) => {
                tokens.rows(&crate::matrix(known.iter().map(|&token| token as f32).collect(), 1, &device))
            }
            Fresh::Chosen(chosen) => tokens.rows(chosen),
        };
        for (place, (block, memory)) in blocks.iter().zip(&mut reading.memories).enumerate() {
            let (view, of_queries) = if place + 1 < blocks.len() { &earlier } else { &last };
            x = block.forward(&self.adapters, x, view, [of_queries, &earlier.1], memory);
        }
        head.forward(&norm.forward(&x))
    }

    fn most_rows(&self, length: usize) -> usize {
        GROUP_TOKENS / length
    }

    fn parameters(&self) -> usize {
        self.layers.parameters + self.adapters.dims()[1]
    }
}
