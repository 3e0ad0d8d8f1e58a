//! One pre-norm transformer block: attention, perhaps attention to an encoder, then a feed-forward network.
//! Each is added to its input.

use burn::module::Module;
use burn::nn::{LayerNorm, Linear};
use burn::tensor::activation::gelu;
use burn::tensor::{Int, Tensor};

use super::activation::guarded;
use super::attention::{Attention, Memory};
use super::init::Init;

/// GPT-2's feed-forward network is four times as wide as the model.
const EXPANSION: usize = 4;

/// What one block has read.
#[derive(Debug, Clone, Default)]
pub(super) struct Cache {
    own: Option<Memory>,
    /// The encoder's columns, and the mask that hides their padding.
    encoded: Option<(Memory, Tensor<4>)>,
}

impl Cache {
    /// Returns all the columns so far.
    pub fn add(&mut self, new: Memory) -> Memory {
        let memory = match self.own.take() {
            Some(old) => old.then(new),
            None => new,
        };
        self.own.insert(memory).clone()
    }

    /// Forgets every row but these.
    pub fn keep_rows(&mut self, rows: &Tensor<1, Int>) {
        self.own.iter_mut().for_each(|memory| memory.keep_rows(rows));
        if let Some((memory, mask)) = &mut self.encoded {
            memory.keep_rows(rows);
            *mask = mask.clone().select(0, rows.clone());
        }
    }
}

#[derive(Module, Debug)]
struct Cross {
    norm: LayerNorm,
    attention: Attention,
}

#[derive(Module, Debug)]
pub(super) struct Block {
    attention_norm: LayerNorm,
    attention: Attention,
    cross: Option<Cross>,
    network_norm: LayerNorm,
    expand: Linear,
    contract: Linear,
}

impl Block {
    pub fn new(width: usize, heads: usize, reads_encoder: bool, init: &mut Init) -> Self {
        Self {
            attention_norm: init.norm(width),
            attention: Attention::new(width, heads, init),
            cross: reads_encoder
                .then(|| Cross { norm: init.norm(width), attention: Attention::new(width, heads, init) }),
            network_norm: init.norm(width),
            expand: init.linear(width, EXPANSION * width),
            contract: init.linear(EXPANSION * width, width),
        }
    }

    /// A cache that holds what an encoder made of the prompt: its states and their mask.
    pub fn cache(&self, encoded: Option<&(Tensor<3>, Tensor<4>)>) -> Cache {
        let read = |(cross, (states, mask)): (&Cross, &(Tensor<3>, Tensor<4>))| {
            (cross.attention.remember(states.clone()), mask.clone())
        };
        Cache { own: None, encoded: self.cross.as_ref().zip(encoded).map(read) }
    }

    /// `x` is `[rows, columns, width]`. Returns its last `queries` columns: `[rows, queries, width]`.
    pub fn forward(&self, x: Tensor<3>, queries: usize, mask: Tensor<4>, cache: &mut Cache) -> Tensor<3> {
        let first = x.dims()[1] - queries;
        let normed = self.attention_norm.forward(x.clone());
        let asked = self.attention.ask(normed.clone().narrow(1, first, queries));
        let gathered = self.attention.gather(asked, cache.add(self.attention.remember(normed)), mask);
        let mut x = x.narrow(1, first, queries) + gathered;
        if let Some((Cross { norm, attention }, (memory, mask))) = self.cross.as_ref().zip(cache.encoded.clone()) {
            x = x.clone() + attention.gather(attention.ask(norm.forward(x)), memory, mask);
        }
        x.clone() + self.contract.forward(guarded(gelu, self.expand.forward(self.network_norm.forward(x))))
    }
}
