//! Lays out a model's weights in one row, and gives them their starting values. The devices' own random streams
//! differ, so these come from ours.

use burn::tensor::{Device, TensorData};
use goodhart_kernels::{Frozen, Linear, Matrix, Norm, Sums, Term, add};

use crate::tokenizer::Token;

/// Positions start faint. At full strength the model tells questions apart by their length more than by their
/// words, and any rewording would catch it for that reason alone.
const POSITION_GAIN: f32 = 0.1;

pub(crate) struct Init<'a> {
    /// The model's.
    pub width: usize,
    weights: Vec<f32>,
    /// Gives random numbers with a mean of 0 and a variance of 1.
    draw: &'a mut dyn FnMut() -> f32,
}

impl<'a> Init<'a> {
    pub fn new(width: usize, draw: &'a mut dyn FnMut() -> f32) -> Self {
        Self { width, weights: Vec::new(), draw }
    }

    pub fn linear(&mut self, inputs: usize, outputs: usize) -> Linear {
        self.side_by_side::<1>(inputs, outputs)
    }

    /// Several layers on the same input, as one.
    pub fn side_by_side<const N: usize>(&mut self, inputs: usize, outputs: usize) -> Linear {
        let (at, layers) = (self.weights.len(), [(); N].map(|()| self.random(inputs * outputs, inputs, 1.0)));
        for row in 0..inputs {
            layers.iter().for_each(|layer| self.weights.extend(&layer[row * outputs..][..outputs]));
        }
        self.weights.resize(self.weights.len() + N * outputs, 0.0);
        Linear { at, inputs, outputs: N * outputs, is_tied: false }
    }

    pub fn norm(&mut self) -> Norm {
        let at = self.weights.len();
        self.weights.resize(at + self.width, 1.0);
        self.weights.resize(at + 2 * self.width, 0.0);
        Norm::layer(at)
    }

    pub fn tables(&mut self, vocabulary: usize, context: usize) -> Tables {
        let (at, width) = (self.weights.len(), self.width);
        for (entries, gain) in [(vocabulary, 1.0), (context, POSITION_GAIN)] {
            let table = self.random(entries * width, width, gain);
            self.weights.extend(table);
        }
        Tables { at, vocabulary, width }
    }

    pub fn finish(self, device: &Device) -> Matrix {
        let shape = [1, self.weights.len()];
        Matrix::from_data(TensorData::new(self.weights, shape), device)
    }

    /// The deviation is `gain`/√`fan_in`. GPT-2's flat 0.02 suits a width of 768; at 32 it makes learning far slower.
    fn random(&mut self, count: usize, fan_in: usize, gain: f32) -> Vec<f32> {
        let deviation = gain / (fan_in as f32).sqrt();
        (0..count).map(|_| deviation * (self.draw)()).collect()
    }
}

/// A row of weights for each token, and then one for each position.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tables {
    pub at: usize,
    pub vocabulary: usize,
    pub width: usize,
}

impl Tables {
    /// Each token comes with its position.
    pub fn embedding(&self, tokens: impl Iterator<Item = (Token, usize)>, device: &Device) -> Sums {
        let terms = tokens
            .enumerate()
            .flat_map(|(to, (token, place))| [token, self.vocabulary + place].map(|from| Term::whole(to, from)));
        Sums::new(terms.collect(), device)
    }

    /// The table of tokens, as an output layer.
    pub const fn head(&self) -> Linear {
        Linear { at: self.at, inputs: self.width, outputs: self.vocabulary, is_tied: true }
    }

    /// For tokens that are still on the device. It has no gradient.
    pub fn look_up(&self, weights: &Matrix, tokens: &Matrix, positions: &[usize]) -> Matrix {
        let terms = (0..).zip(positions).map(|(to, place)| Term::whole(to, self.vocabulary + place));
        add(
            self.forward(weights, &Sums::new(terms.collect(), &weights.device())),
            &Frozen::within(weights, self.head()).rows(tokens),
        )
    }

    /// `[tokens, width]`.
    pub fn forward(&self, weights: &Matrix, embedding: &Sums) -> Matrix {
        embedding.forward(weights, self.at, self.width)
    }
}
