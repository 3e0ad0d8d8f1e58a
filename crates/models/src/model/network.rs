//! What training and generation need of a model, whether it is ours or a published one.

use goodhart_kernels::Matrix;

use crate::tokenizer::Token;
use crate::training::{Example, Trainer};

pub trait Network: Clone {
    /// Some prompts on their way to being answered.
    type Reading;
    type Trainer: Trainer<Self>;

    /// The log-probability of each target token, an example after another: `[count, 1]`.
    fn likelihoods(&self, batch: &[&Example]) -> Matrix;

    /// Makes ready to write at most so many `tokens` after each prompt.
    fn open(&self, prompts: &[&[Token]], tokens: usize) -> Self::Reading;

    /// Reads what is new, and returns each row's likeliest next token: `[rows, 1]`.
    fn likeliest(&self, reading: &mut Self::Reading) -> Matrix;

    /// Adds a token to some rows, given as `(row, token)`. Rows that are not named are dropped.
    fn go_on(&self, reading: &mut Self::Reading, next: &[(usize, Token)]);

    /// How many sequences of this length to test together.
    fn most_rows(&self, length: usize) -> usize;

    fn parameters(&self) -> usize;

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
