//! What training and generation need of a model, whether it is ours or a published one.

use burn::module::Module;
use burn::tensor::{Device, Tensor};

use super::block::Cache;
use super::input::Input;
use crate::indices;
use crate::tokenizer::Token;

pub trait Network: Module {
    /// The most tokens, with their padding, to learn from at once.
    const PIECE_TOKENS: usize = usize::MAX;

    /// Each row is a prompt, and as much of its answer as is known.
    fn begin(&self, rows: &[(&[Token], &[Token])]) -> Reading;

    /// Reads the new columns, and returns the state of the last `queries` of them: `[rows * queries, width]`.
    fn forward(&self, reading: &mut Reading, queries: usize) -> Tensor<2>;

    /// From states `[n, width]` to a score for every next token: `[n, vocabulary]`.
    fn logits(&self, states: Tensor<2>) -> Tensor<2>;

    /// How many sequences of this length to test together.
    fn most_rows(&self, length: usize) -> usize;

    /// Where its weights are.
    fn device(&self) -> Device;

    /// Sorts sequences of these `lengths` into batches for testing, each of about one length and of modest size.
    fn groups(&self, lengths: &[usize]) -> Vec<Vec<usize>> {
        let mut order: Vec<_> = (0..lengths.len()).collect();
        order.sort_by_key(|&index| lengths[index]);
        let mut groups = Vec::<Vec<usize>>::new();
        for index in order {
            match groups.last_mut().filter(|group| group.len() < self.most_rows(lengths[index].max(1))) {
                Some(group) => group.push(index),
                None => groups.push(vec![index]),
            }
        }
        groups
    }
}

/// A batch on its way through a decoder: the columns to read next, and what has been read.
pub struct Reading {
    pub(super) input: Input,
    pub(super) caches: Vec<Cache>,
}

impl Reading {
    /// Adds a column, given as `(row, token)`. Rows that are not named are dropped.
    pub fn then(&mut self, next: &[(usize, Token)], device: &Device) {
        if next.len() < self.input.shape()[0] {
            let rows = indices(next.iter().map(|&(row, _)| row), [next.len()], device);
            self.caches.iter_mut().for_each(|cache| cache.keep_rows(&rows));
        }
        self.input = self.input.then(next.iter().copied());
    }
}
