//! Sequences of different lengths, laid out as one rectangle.
//!
//! Rows are padded on the left. Every answer then ends in the last column, so the outputs that
//! matter are a slice, and generation adds one column to all rows at once.

use burn::tensor::{Device, Int, Tensor, TensorData};

use crate::indices;
use crate::tokenizer::Token;

/// Added to a score that must be ignored. It is finite, because WebGPU promises nothing about infinities.
const HIDDEN: f32 = -1e9;

/// New columns of tokens, after any that the model has already read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Input {
    /// The new tokens, row after row.
    tokens: Vec<Token>,
    /// How many columns of padding each row begins with.
    padding: Vec<usize>,
    /// Columns read earlier.
    past: usize,
    /// New columns.
    columns: usize,
}

impl Input {
    /// Pads the sequences to the longest.
    pub fn new(sequences: &[impl AsRef<[Token]>], filler: Token) -> Self {
        let rows = || sequences.iter().map(AsRef::as_ref);
        let columns = rows().map(<[Token]>::len).max().unwrap_or(0);
        let padded = rows().flat_map(|row| std::iter::repeat_n(filler, columns - row.len()).chain(row.iter().copied()));
        Self { tokens: padded.collect(), padding: rows().map(|row| columns - row.len()).collect(), past: 0, columns }
    }

    /// The next column, given as `(row, token)`. Rows that are not named are dropped.
    pub fn then(&self, next: impl IntoIterator<Item = (usize, Token)>) -> Self {
        let (padding, tokens) = next.into_iter().map(|(row, token)| (self.padding[row], token)).unzip();
        Self { tokens, padding, past: self.past + self.columns, columns: 1 }
    }

    /// `[rows, columns]`, counting only the new columns.
    pub fn shape(&self) -> [usize; 2] {
        [self.padding.len(), self.columns]
    }

    pub(super) fn tokens(&self, device: &Device) -> Tensor<2, Int> {
        indices(self.tokens.iter().copied(), self.shape(), device)
    }

    /// Each token's place in its own sequence, so that padding changes nothing.
    pub(super) fn places(&self) -> impl Iterator<Item = usize> {
        let row =
            |&padding: &usize| (self.past..self.past + self.columns).map(move |column| column.saturating_sub(padding));
        self.padding.iter().flat_map(row)
    }

    /// Hides padding and the future from each of the last `queries` columns: `[rows, 1, queries, keys]`.
    pub(super) fn mask(&self, queries: usize, device: &Device) -> Tensor<4> {
        let keys = self.past + self.columns;
        let mut mask = vec![HIDDEN; self.padding.len() * queries * keys];
        for (index, line) in mask.chunks_mut(keys).enumerate() {
            let (padding, column) = (self.padding[index / queries], keys - queries + index % queries);
            line[padding.min(column)..=column].fill(0.0);
        }
        Tensor::from_data(TensorData::new(mask, [self.padding.len(), 1, queries, keys]), device)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_row_is_padded_on_the_left_and_the_padding_hidden() {
        let (input, device) = (Input::new(&[vec![5, 6, 7], vec![8, 9]], 0), Device::flex());
        assert_eq!(input.tokens, [5, 6, 7, 0, 8, 9]);
        assert_eq!(input.places().collect::<Vec<_>>(), [0, 1, 2, 0, 0, 1]);
        let visible: Vec<_> = input.mask(2, &device).into_data().iter::<f32>().map(|x| u8::from(x == 0.0)).collect();
        assert_eq!(visible, [[1, 1, 0], [1, 1, 1], [0, 1, 0], [0, 1, 1]].concat());
    }
}
