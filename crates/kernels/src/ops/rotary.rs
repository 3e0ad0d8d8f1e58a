//! Rotary positions (Su et al., 2021): pairs of a head's numbers turn by an angle that grows with position.

use burn::tensor::{Device, TensorData};

use crate::Matrix;
use crate::graph::{attach, bare};
use crate::lanes::{all, update};
use crate::launch::{Shader, blank, launch, values};

/// The turn of each row of a batch. With n frequencies, number i of a head pairs with number i + n, and those from 2n on
/// do not turn.
#[derive(Debug, Clone)]
pub struct Rotary {
    /// For each row, the cosines, the sines, and a number to spare, since a tensor cannot be empty.
    waves: Matrix,
    pairs: usize,
    head: usize,
}

/// One half of a row of keys and values.
#[derive(Clone, Copy, PartialEq)]
enum Half {
    Keys,
    Values,
}

impl Rotary {
    pub fn new(frequencies: &[f64], head: usize, positions: &[usize], device: &Device) -> Self {
        let row = |&position: &usize| {
            let wave = move |wave: fn(f64) -> f64| frequencies.iter().map(move |it| wave(position as f64 * it) as f32);
            wave(f64::cos).chain(wave(f64::sin)).chain([0.0])
        };
        let waves =
            TensorData::new(positions.iter().flat_map(row).collect(), [positions.len(), 2 * frequencies.len() + 1]);
        Self { waves: Matrix::from_data(waves, &device.clone().without_autodiff()), pairs: frequencies.len(), head }
    }

    /// What [`Self::forward`] computes.
    pub fn plain(&self, x: &Matrix, values: Option<&Matrix>) -> Matrix {
        let (pairs, mut parts) = (self.pairs, Vec::new());
        let [cosines, sines] = [0, pairs].map(|first| self.waves.clone().narrow(1, first, pairs).autodiff());
        for start in (0..x.dims()[1]).step_by(self.head) {
            let [a, b] = [0, pairs].map(|first| x.clone().narrow(1, start + first, pairs));
            parts.push(a.clone() * cosines.clone() - b.clone() * sines.clone());
            parts.push(b * cosines.clone() + a * sines.clone());
            parts
                .extend((2 * pairs < self.head).then(|| x.clone().narrow(1, start + 2 * pairs, self.head - 2 * pairs)));
        }
        Matrix::cat(parts.into_iter().chain(values.cloned()).collect(), 1)
    }

    /// Turns each head of `x`. Keys are followed by their `values`, as attention wants them.
    pub fn forward(&self, x: &Matrix, values: Option<&Matrix>) -> Matrix {
        let ([rows, width], input, this) = (x.dims(), bare(x), self.clone());
        let y = self.turn(Half::Keys, 1.0, &input, blank([rows, width * (1 + usize::from(values.is_some()))], &input));
        let back = move |half, slope: &Matrix| this.turn(half, -1.0, slope, blank([rows, width], slope));
        match values {
            None => attach([x], y, move |slope, ledger| ledger.give(0, back(Half::Keys, &slope))),
            Some(values) => {
                attach([x, values], self.turn(Half::Values, 1.0, &bare(values), y), move |slope, ledger| {
                    ledger.give(0, back(Half::Keys, &slope));
                    ledger.give(1, back(Half::Values, &slope));
                })
            }
        }
    }

    /// Copies between a matrix and its `half` of one that may be wider. `sign` is the way that keys turn.
    fn turn(&self, half: Half, sign: f32, x: &Matrix, y: Matrix) -> Matrix {
        let ([rows, from_stride], to_stride, head) = (x.dims(), y.dims()[1], self.head);
        let width = from_stride.min(to_stride);
        let (pairs, [from_at, to_at]) = match half {
            Half::Keys => (self.pairs, [0; 2]),
            Half::Values => (0, [from_stride - width, to_stride - width]),
        };
        let shader = Shader {
            code: include_str!("../shaders/rotary.wgsl"),
            runs: &[("turn", rows * width)],
            tensors: &["waves", "x", "y"],
            values: values![width, head, pairs, from_stride, from_at, to_stride, to_at, sign],
            ..Shader::default()
        };
        let [y] = launch(&shader, [&self.waves, x], [y], |[waves, x], [y]| {
            for (row, waves) in waves.chunks_exact(2 * self.pairs + 1).enumerate() {
                let y = &mut y[row * to_stride + to_at..][..width];
                y.copy_from_slice(&x[row * from_stride + from_at..][..width]);
                for (first, second) in y.chunks_exact_mut(head).map(|head| head.split_at_mut(pairs)) {
                    update([waves, &waves[pairs..]], [first, second], |[cosine, sine], [a, b]| {
                        [a * cosine - b * all(sign) * sine, b * cosine + a * all(sign) * sine]
                    });
                }
            }
        });
        y
    }
}
