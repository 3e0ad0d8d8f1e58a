//! Multi-head attention (Vaswani et al., 2017), with the cache that makes generation cheap.

use burn::module::Module;
use burn::nn::Linear;
use burn::tensor::activation::softmax;
use burn::tensor::{Int, Tensor};

use super::init::Init;

/// The keys and values of some columns: each `[rows, heads, columns, width / heads]`.
#[derive(Debug, Clone)]
pub(super) struct Memory(pub [Tensor<4>; 2]);

impl Memory {
    /// Forgets every row but these.
    pub fn keep_rows(&mut self, rows: &Tensor<1, Int>) {
        self.0 = self.0.clone().map(|tensor| tensor.select(0, rows.clone()));
    }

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

/// Lets each token gather from others.
#[derive(Module, Debug)]
pub(super) struct Attention {
    query: Linear,
    key: Linear,
    value: Linear,
    output: Linear,
    heads: usize,
}

impl Attention {
    pub fn new(width: usize, heads: usize, init: &mut Init) -> Self {
        let [query, key, value, output] = std::array::from_fn(|_| init.linear(width, width));
        Self { query, key, value, output, heads }
    }

    /// What the columns of `x`, which is `[rows, queries, width]`, are looking for.
    pub fn ask(&self, x: Tensor<3>) -> Tensor<4> {
        let head_width = x.dims()[2] / self.heads;
        self.by_head(self.query.forward(x) / (head_width as f32).sqrt())
    }

    /// What the columns of `x`, which is `[rows, keys, width]`, have to offer.
    pub fn remember(&self, x: Tensor<3>) -> Memory {
        Memory([self.by_head(self.key.forward(x.clone())), self.by_head(self.value.forward(x))])
    }

    /// Returns `[rows, queries, width]`.
    pub fn gather(&self, asked: Tensor<4>, memory: Memory, mask: Tensor<4>) -> Tensor<3> {
        let [rows, heads, queries, head_width] = asked.dims();
        let gathered = memory.gather(asked, mask).swap_dims(1, 2); // [rows, queries, heads, head_width]
        self.output.forward(gathered.reshape([rows, queries, heads * head_width]))
    }

    /// From `[rows, columns, width]` to `[rows, heads, columns, width / heads]`.
    fn by_head(&self, x: Tensor<3>) -> Tensor<4> {
        let [rows, columns, width] = x.dims();
        x.reshape([rows, columns, self.heads, width / self.heads]).swap_dims(1, 2)
    }
}
