//! Rotary positions (Su et al., 2021): pairs of a head's numbers turn by an angle that grows with position.

use burn::tensor::{Device, Tensor, TensorData};

use super::input::Input;

/// With n frequencies, number i pairs with number i + n, and those from 2n on do not turn.
#[derive(Debug, Clone)]
pub(super) struct Rotary {
    pub frequencies: Vec<f64>,
    pub head_width: usize,
}

/// The turn of each token of a batch.
pub(super) struct Turn {
    /// `[rows, columns, 1, head_width]`, like `sines`.
    cosines: Tensor<4>,
    sines: Tensor<4>,
    /// Turns each pair by a right angle. A product with it is quicker to differentiate than slices are.
    quarter: Tensor<2>,
}

impl Rotary {
    pub fn turn(&self, input: &Input, device: &Device) -> Turn {
        let (pairs, width, [rows, columns]) = (self.frequencies.len(), self.head_width, input.shape());
        let speeds = || self.frequencies.iter().chain(&self.frequencies).chain(std::iter::repeat(&0.0)).take(width);
        let table = |wave: fn(f64) -> f64| {
            let values = input.places().flat_map(|place| speeds().map(move |speed| wave(place as f64 * speed) as f32));
            Tensor::from_data(TensorData::new(values.collect(), [rows, columns, 1, width]), device)
        };
        let mut quarter = vec![0.0_f32; width * width];
        for first in 0..pairs {
            quarter[first * width + first + pairs] = 1.0;
            quarter[(first + pairs) * width + first] = -1.0;
        }
        let quarter = Tensor::from_data(TensorData::new(quarter, [width, width]), device);
        Turn { cosines: table(f64::cos), sines: table(f64::sin), quarter }
    }
}

impl Turn {
    /// From `[rows * columns, heads * head_width]` to `[rows, heads, columns, head_width]`.
    pub fn split(&self, x: Tensor<2>) -> Tensor<4> {
        self.unflatten(x).swap_dims(1, 2)
    }

    /// The same, turned.
    pub fn apply(&self, x: Tensor<2>) -> Tensor<4> {
        let x = self.unflatten(x);
        let across = x.clone().flatten::<2>(0, 2).matmul(self.quarter.clone()).reshape(x.dims());
        (x * self.cosines.clone() + across * self.sines.clone()).swap_dims(1, 2)
    }

    fn unflatten(&self, x: Tensor<2>) -> Tensor<4> {
        let ([rows, columns, _, head_width], width) = (self.cosines.dims(), x.dims()[1]);
        x.reshape([rows, columns, width / head_width, head_width])
    }
}
