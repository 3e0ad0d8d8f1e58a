//! all-MiniLM-L6-v2's forward pass, for texts of one token between its two markers.

use anyhow::Result;
use nalgebra::{DMatrix, DVector};
use safetensors::SafeTensors;

/// A column for each token.
pub type States = DMatrix<f32>;

const LAYERS: usize = 6;
const HEAD_WIDTH: usize = 32;
const LENGTH: usize = 3;
const START: usize = 101;
const END: usize = 102;

pub struct Bert<'a>(pub SafeTensors<'a>);

impl Bert<'_> {
    /// Each token's sentence embedding: the mean of its three states, at length 1.
    pub fn embed(&self, tokens: &[usize]) -> Result<States> {
        let [words, positions, kinds] =
            ["word", "position", "token_type"].map(|it| self.matrix(&format!("embeddings.{it}_embeddings.weight")));
        let (words, positions, kinds) = (words?, positions?, kinds?);
        let input = |row: usize, column: usize| {
            words[(row, [START, tokens[column / LENGTH], END][column % LENGTH])]
                + positions[(row, column % LENGTH)]
                + kinds[(row, 0)]
        };
        let mut x = self.norm("embeddings", States::from_fn(words.nrows(), LENGTH * tokens.len(), input))?;
        for layer in 0..LAYERS {
            let name = |part: &str| format!("encoder.layer.{layer}.{part}");
            let [query, key, value] =
                ["query", "key", "value"].map(|it| self.linear(&name(&format!("attention.self.{it}")), &x));
            let gathered = self.linear(&name("attention.output.dense"), &attend(&query?, &key?, &value?))?;
            x = self.norm(&name("attention.output"), x + gathered)?;
            let wide =
                self.linear(&name("intermediate.dense"), &x)?.map(|x| x * (1.0 + libm::erff(x / 2_f32.sqrt())) / 2.0);
            x = self.norm(&name("output"), x + self.linear(&name("output.dense"), &wide)?)?;
        }
        let pooled: Vec<_> =
            (0..tokens.len()).map(|text| x.columns(LENGTH * text, LENGTH).column_sum().normalize()).collect();
        Ok(States::from_columns(&pooled))
    }

    /// A tensor's rows become columns.
    fn matrix(&self, name: &str) -> Result<DMatrix<f32>> {
        let tensor = self.0.tensor(name)?;
        let values: Vec<_> = tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let rows = tensor.shape().last().copied().unwrap_or(1);
        Ok(DMatrix::from_vec(rows, values.len() / rows, values))
    }

    fn linear(&self, name: &str, x: &States) -> Result<States> {
        let (mut y, bias) =
            (self.matrix(&format!("{name}.weight"))?.transpose() * x, self.matrix(&format!("{name}.bias"))?);
        y.column_iter_mut().for_each(|mut column| column += &bias);
        Ok(y)
    }

    fn norm(&self, name: &str, mut x: States) -> Result<States> {
        let (gain, bias) =
            (self.matrix(&format!("{name}.LayerNorm.weight"))?, self.matrix(&format!("{name}.LayerNorm.bias"))?);
        for mut column in x.column_iter_mut() {
            let standard = column.add_scalar(-column.mean()) / (column.variance() + 1e-12).sqrt();
            column.copy_from(&(standard.component_mul(&gain) + &bias));
        }
        Ok(x)
    }
}

fn attend(query: &States, key: &States, value: &States) -> States {
    let mut gathered = query.clone();
    for column in 0..query.ncols() {
        for head in (0..query.nrows()).step_by(HEAD_WIDTH) {
            let (text, size) = ((head, column - column % LENGTH), (HEAD_WIDTH, LENGTH));
            let scores =
                key.view(text, size).tr_mul(&query.view((head, column), (HEAD_WIDTH, 1))) / (HEAD_WIDTH as f32).sqrt();
            let weights = DVector::from_iterator(LENGTH, scores.iter().map(|score| (score - scores.max()).exp()));
            gathered
                .view_mut((head, column), (HEAD_WIDTH, 1))
                .copy_from(&(value.view(text, size) * &weights / weights.sum()));
        }
    }
    gathered
}
