//! Pre-norm transformer blocks: attention, perhaps attention to an encoder, then a feed-forward network. Each is added
//! to its input. A batch is `[tokens, width]`, one sequence after another.

use burn::tensor::Device;
use goodhart_kernels::{Activation, Attention, Linear, Matrix, Norm, Span, Sums};

use super::init::Init;

/// GPT-2's feed-forward network is four times as wide as the model.
const EXPANSION: usize = 4;

/// Which tokens a block computes, and what each may look at.
pub(crate) struct View {
    /// Picks them, unless it is all of them.
    pub pick: Option<Sums>,
    pub own: Attention,
    pub cross: Option<Attention>,
    /// Where the new keys go in a cache, if there is one.
    pub slots: Option<Sums>,
}

impl View {
    /// For an encoder: each token sees all of its own sequence.
    pub fn whole(lengths: impl Iterator<Item = usize>, heads: usize, device: &Device) -> Self {
        let spans = ranges(lengths).map(|all| Span { queries: all.clone(), keys: all });
        Self { pick: None, own: Attention::new(spans.collect(), heads, false, device), cross: None, slots: None }
    }

    pub fn picked(&self, all: Matrix) -> Matrix {
        self.pick.iter().fold(all, |all, pick| pick.forward(&all, 0, all.dims()[1]))
    }

    /// These keys and values, among the earlier ones if there is a cache.
    pub fn remember(&self, new: Matrix, memory: &mut Memory) -> Matrix {
        match self.slots.as_ref().zip(memory.own.take()) {
            Some((slots, cache)) => memory.own.insert(slots.add(&new, cache)).clone(),
            None => new,
        }
    }
}

/// Lays these lengths end to end.
pub(crate) fn ranges(lengths: impl Iterator<Item = usize>) -> impl Iterator<Item = std::ops::Range<usize>> {
    lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end))
}

/// The keys and values that a block keeps.
#[derive(Default)]
pub(crate) struct Memory {
    /// Of the tokens read so far, during generation.
    pub own: Option<Matrix>,
    pub encoded: Option<Matrix>,
}

#[derive(Debug)]
struct Attending {
    norm: Norm,
    query: Linear,
    /// Gives keys and values.
    memory: Linear,
    output: Linear,
}

impl Attending {
    fn new(init: &mut Init) -> Self {
        let width = init.width;
        Self {
            norm: init.norm(),
            query: init.linear(width, width),
            memory: init.side_by_side::<2>(width, width),
            output: init.linear(width, width),
        }
    }

    fn forward(&self, weights: &Matrix, [x, normed]: [&Matrix; 2], attention: &Attention, memory: &Matrix) -> Matrix {
        let gathered = attention.forward(&self.query.forward(weights, normed, None), memory);
        self.output.forward(weights, &gathered, Some(x))
    }
}

#[derive(Debug)]
struct Block {
    own: Attending,
    cross: Option<Attending>,
    norm: Norm,
    expand: Linear,
    contract: Linear,
}

impl Block {
    fn new(reads_encoder: bool, init: &mut Init) -> Self {
        let width = init.width;
        Self {
            own: Attending::new(init),
            cross: reads_encoder.then(|| Attending::new(init)),
            norm: init.norm(),
            expand: init.linear(width, EXPANSION * width),
            contract: init.linear(EXPANSION * width, width),
        }
    }

    fn forward(&self, weights: &Matrix, x: Matrix, view: &View, memory: &mut Memory) -> Matrix {
        let normed = self.own.norm.forward(weights, &x);
        let seen = view.remember(self.own.memory.forward(weights, &normed, None), memory);
        let picked = [x, normed].map(|all| view.picked(all));
        let mut x = self.own.forward(weights, picked.each_ref(), &view.own, &seen);
        if let (Some(cross), Some(attention), Some(encoded)) = (&self.cross, &view.cross, &memory.encoded) {
            x = cross.forward(weights, [&x, &cross.norm.forward(weights, &x)], attention, encoded);
        }
        let hidden = Activation::Gelu.forward(&self.expand.forward(weights, &self.norm.forward(weights, &x), None));
        self.contract.forward(weights, &hidden, Some(&x))
    }
}

/// Blocks, and the normalisation after them.
#[derive(Debug)]
pub(crate) struct Stack {
    blocks: Vec<Block>,
    norm: Norm,
}

impl Stack {
    pub fn new(layers: usize, reads_encoder: bool, init: &mut Init) -> Self {
        Self { blocks: (0..layers).map(|_| Block::new(reads_encoder, init)).collect(), norm: init.norm() }
    }

    pub const fn len(&self) -> usize {
        self.blocks.len()
    }

    /// Each block's keys and values for an encoder's `states`.
    pub fn remember(&self, weights: &Matrix, states: Option<&Matrix>) -> impl Iterator<Item = Option<Matrix>> {
        self.blocks.iter().map(move |block| Some(block.cross.as_ref()?.memory.forward(weights, states?, None)))
    }

    /// The last block has a view of its own. An encoder has no `memories`.
    pub fn forward(
        &self,
        weights: &Matrix,
        mut x: Matrix,
        [earlier, last]: [&View; 2],
        memories: &mut [Memory],
    ) -> Matrix {
        for (place, block) in self.blocks.iter().enumerate() {
            let view = if place + 1 < self.len() { earlier } else { last };
            x = block.forward(weights, x, view, memories.get_mut(place).unwrap_or(&mut Memory::default()));
        }
        self.norm.forward(weights, &x)
    }
}
