//! Attention's keys and values, and the cache of them that makes generation cheap.

use burn::tensor::activation::softmax;
use burn::tensor::{Int, Tensor};

/// The keys and values of some columns: each `[rows, heads, columns, width / heads]`.
#[derive(Debug, Clone)]
pub(super) struct Memory(pub [Tensor<4>; 2]);

impl Memory {
    /// What `asked` finds here, in its own shape. `mask` is `[rows, 1, queries, keys]`, or the same for every query.
    pub fn gather(self, asked: Tensor<4>, mask: Tensor<4>) -> Tensor<4> {
        let Self([keys, values]) = self;
        softmax(asked.matmul(keys.transpose()) + mask, 3).matmul(values)
    }

    /// These columns, and then some more.
    pub fn then(self, Self([keys, values]): Self) -> Self {
        let [old_keys, old_values] = self.0;
        Self([Tensor::cat(vec![old_keys, keys], 2), Tensor::cat(vec![old_values, values], 2)])
    }
}

/// What one block has read.
#[derive(Debug, Clone, Default)]
pub(super) struct Cache(Option<Memory>);

impl Cache {
    /// Returns all the columns so far.
    pub fn add(&mut self, new: Memory) -> Memory {
        let memory = match self.0.take() {
            Some(old) => old.then(new),
            None => new,
        };
        self.0.insert(memory).clone()
    }

    /// Forgets every row but these.
    pub fn keep_rows(&mut self, rows: &Tensor<1, Int>) {
        self.0 = self.0.take().map(|Memory(both)| Memory(both.map(|tensor| tensor.select(0, rows.clone()))));
    }
}
