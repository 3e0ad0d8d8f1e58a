//! A matrix product, its bias, and the addition to a block's input.

use super::part;
use crate::graph::{Ledger, attach, bare};
use crate::launch::{Shader, blank, launch, values};
use crate::product::{Layout, Multiplier};
use crate::{Matrix, lanes};

/// From `at` on, the weights hold `[inputs, outputs]`, and then a row of biases.
#[derive(Debug, Clone, Copy)]
pub struct Linear {
    pub at: usize,
    pub inputs: usize,
    pub outputs: usize,
    /// It is a table of tokens that serves as the output layer: `[outputs, inputs]`, with no biases.
    pub is_tied: bool,
}

impl Linear {
    /// What [`Self::forward`] computes.
    pub fn plain(self, weights: &Matrix, x: &Matrix, residual: Option<&Matrix>) -> Matrix {
        let Self { at, inputs, outputs, is_tied } = self;
        let y = match is_tied {
            true => x.clone().matmul(part(weights, at, [outputs, inputs]).transpose()),
            false => {
                let biases = part(weights, at + inputs * outputs, [1, outputs]);
                x.clone().matmul(part(weights, at, [inputs, outputs])) + biases
            }
        };
        residual.into_iter().fold(y, |y, residual| y + residual.clone())
    }

    /// From `[rows, inputs]` to `[rows, outputs]`, which is added to the `residual` if there is one.
    pub fn forward(self, weights: &Matrix, x: &Matrix, residual: Option<&Matrix>) -> Matrix {
        let (bare_weights, bare_x, rows) = (bare(weights), bare(x), x.dims()[0]);
        let product = Product {
            shape: [rows, self.inputs, self.outputs],
            layouts: [Layout::rows(0, self.inputs), self.layout()],
            biased: !self.is_tied,
            ..Product::PLAIN
        };
        let y = product.run([&bare_x, &bare_weights], residual.map(bare));
        let backward =
            move |slope: &Matrix, ledger: &mut dyn Ledger| self.backward([bare_weights, bare_x], slope, ledger);
        match residual {
            None => attach([weights, x], y, |slope, ledger| backward(&slope, ledger)),
            Some(residual) => attach([weights, x, residual], y, |slope, ledger| {
                backward(&slope, ledger);
                ledger.give(2, slope);
            }),
        }
    }

    fn backward(self, [weights, x]: [Matrix; 2], slope: &Matrix, ledger: &mut dyn Ledger) {
        let (Self { at, inputs, outputs, is_tied }, rows) = (self, x.dims()[0]);
        let (of_x, of_slope) = (Layout::rows(0, inputs), Layout::rows(0, outputs));
        if ledger.wants(1) {
            let layouts = [of_slope, self.layout().transposed()];
            let product = Product { shape: [rows, outputs, inputs], layouts, ..Product::PLAIN };
            let sum = product.run([slope, &weights], ledger.take(1));
            ledger.give(1, sum);
        }
        let (shape, layouts, sides) = match is_tied {
            true => ([outputs, rows, inputs], [of_slope.transposed(), of_x], [slope, &x]),
            false => ([inputs, rows, outputs], [of_x.transposed(), of_slope], [&x, slope]),
        };
        let product = Product { shape, layouts, at, totals: !is_tied, biased: false };
        let sum = product.run(sides, Some(ledger.take_or_zeros(0, &weights)));
        ledger.give(0, sum);
    }

    /// As `[inputs, outputs]`.
    const fn layout(self) -> Layout {
        if self.is_tied { Layout::rows(self.at, self.inputs).transposed() } else { Layout::rows(self.at, self.outputs) }
    }
}

struct Product {
    /// Rows, depth and columns.
    shape: [usize; 3],
    /// Of the left side and the right. Neither has gaps, and the left one starts at 0.
    layouts: [Layout; 2],
    /// Where the result starts.
    at: usize,
    /// The right side has one more row, which is added to every row of the result.
    biased: bool,
    /// The result has one more row, to which every row of the right side is added.
    totals: bool,
}

impl Product {
    const PLAIN: Self = Self { shape: [0; 3], layouts: [Layout::rows(0, 0); 2], at: 0, biased: false, totals: false };

    fn run(self, sides: [&Matrix; 2], onto: Option<Matrix>) -> Matrix {
        let Self { shape: shape @ [rows, depth, columns], layouts: [left, right], at, biased, totals } = self;
        let shader = Shader {
            code: include_str!("../shaders/product.wgsl"),
            runs: &[("product", rows.div_ceil(8) * columns.div_ceil(8))],
            tensors: &["left", "right", "out"],
            values: values![rows, depth, columns, at, biased, totals, adds = onto.is_some(), right_at = right.at],
            fixed: usize::from(left.down == 1) | usize::from(right.down == 1) << 1,
            in_fours: [at, columns, right.at, left.down * left.across, right.down * right.across]
                .iter()
                .all(|it| it.is_multiple_of(4)),
            table: None,
        };
        let out = onto.unwrap_or_else(|| blank([rows, columns], sides[0]));
        let [out] = launch(&shader, sides, [out], |[a, b], [out]| {
            Multiplier::default().add(shape, (a, left), (b, right), (out, Layout::rows(at, columns)));
            let (out, after) = out[at..].split_at_mut(rows * columns);
            if biased {
                let biases = &b[right.at + depth * columns..];
                out.chunks_exact_mut(columns).for_each(|row| lanes::add(row, 1.0, biases));
            }
            if totals {
                b.chunks_exact(columns).for_each(|row| lanes::add(&mut after[..columns], 1.0, row));
            }
        });
        out
    }
}
