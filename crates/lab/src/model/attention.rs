//! Multi-head self-attention (Vaswani et al., 2017), with the cache that makes generation cheap.

use burn::module::Module;
use burn::nn::Linear;
use burn::tensor::activation::softmax;
use burn::tensor::{Int, Tensor};

use super::init::Init;

/// The keys and values of the columns that one layer has read.
#[derive(Debug, Clone, Default)]
pub struct Cache {
    /// Each `[rows, heads, columns, width / heads]`.
    read: Option<[Tensor<4>; 2]>,
}

impl Cache {
    /// Forgets every row but these.
    pub fn keep_rows(&mut self, rows: &Tensor<1, Int>) {
        self.read = self.read.take().map(|read| read.map(|tensor| tensor.select(0, rows.clone())));
    }

    fn extend(&mut self, keys: Tensor<4>, values: Tensor<4>) -> [Tensor<4>; 2] {
        let all = match self.read.take() {
            Some([old_keys, old_values]) => {
                [Tensor::cat(vec![old_keys, keys], 2), Tensor::cat(vec![old_values, values], 2)]
            }
            None => [keys, values],
        };
        self.read.insert(all).clone()
    }
}

/// Lets each token gather from the tokens before it.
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

    /// `x` is `[rows, columns, width]` and `mask` is `[rows, 1, queries, keys]`.
    /// Returns the last `queries` columns: `[rows, queries, width]`.
    pub fn forward(&self, x: Tensor<3>, mask: Tensor<4>, cache: &mut Cache) -> Tensor<3> {
        let [rows, columns, width] = x.dims();
        let queries = mask.dims()[2];
        let head_width = width / self.heads;
        let by_head = |x: Tensor<3>| {
            let columns = x.dims()[1];
            x.reshape([rows, columns, self.heads, head_width]).swap_dims(1, 2) // [rows, heads, columns, head_width]
        };

        let asking = x.clone().narrow(1, columns - queries, queries);
        let q = by_head(self.query.forward(asking) / (head_width as f32).sqrt());
        let [k, v] = cache.extend(by_head(self.key.forward(x.clone())), by_head(self.value.forward(x)));

        let weights = softmax(q.matmul(k.transpose()) + mask, 3); // [rows, heads, queries, keys]
        let gathered = weights.matmul(v).swap_dims(1, 2); // [rows, queries, heads, head_width]
        self.output.forward(gathered.reshape([rows, queries, width]))
    }
}
