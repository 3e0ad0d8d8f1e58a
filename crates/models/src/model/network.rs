//! What training and generation need of a model, whether it is ours or a published one.

use goodhart_kernels::{Matrix, Targets};

use super::Reading;
use crate::tokenizer::Token;
use crate::training::Example;

pub trait Network: Clone {
    /// A batch is learnt from in pieces of at most so many tokens.
    const PIECE_TOKENS: usize;

    /// The weights that learn, in one row.
    fn learnt(&self) -> &Matrix;

    fn with(&self, learnt: Matrix) -> Self;

    /// Each row is a prompt, and as much of its answer as is known. With `room`, so many tokens can follow.
    fn begin(&self, rows: &[(&[Token], &[Token])], room: Option<usize>) -> Reading;

    /// Reads what is new, and scores every token that could follow each of the last `wanted` ones of a row.
    fn logits(&self, reading: &mut Reading, wanted: &[usize]) -> Matrix;

    /// How many sequences of this length to test together.
    fn most_rows(&self, length: usize) -> usize;

    fn parameters(&self) -> usize;

    /// About the operations that it takes to read so many tokens.
    fn work(&self, tokens: usize) -> f64 {
        2.0 * self.parameters() as f64 * tokens as f64
    }

    /// The log-probability of each target token, an example after another: `[count, 1]`.
    fn likelihoods(&self, batch: &[&Example]) -> Matrix {
        let targets =
            Targets::new(batch.iter().flat_map(|it| it.target.iter().copied()).collect(), &self.learnt().device());
        // The last target is predicted but never read.
        let rows: Vec<_> = batch.iter().map(|it| (&it.prompt[..], &it.target[..it.target.len() - 1])).collect();
        let wanted: Vec<_> = batch.iter().map(|it| it.target.len()).collect();
        targets.likelihoods(&self.logits(&mut self.begin(&rows, None), &wanted))
    }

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
