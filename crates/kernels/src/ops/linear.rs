//! A matrix product, its bias, and the addition to a block's input.

use super::part;
use crate::graph::{Ledger, attach, bare};
use crate::launch::{Shader, blank, launch, values};
use crate::product::{Layout, Multiplier, add_row};
use crate::{Matrix, Precision, lanes};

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
        let (bare_weights, bare_x) = (bare(weights), bare(x));
        let y = self.ahead(&bare_weights, Precision::F32, &bare_x, residual.map(bare));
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
        if ledger.wants(1) {
            let sum = self.slope_of_x(&weights, Precision::F32, slope, ledger.take(1));
            ledger.give(1, sum);
        }
        let sum = self.slope_of_weights(&x, slope, ledger.take_or_zeros(0, &weights));
        ledger.give(0, sum);
    }

    /// This and the next two are outside the graph, and add their result `onto` another.
    pub(super) fn ahead(self, weights: &Matrix, precision: Precision, x: &Matrix, onto: Option<Matrix>) -> Matrix {
        let (shape, layouts) =
            ([x.dims()[0], self.inputs, self.outputs], [Layout::rows(0, self.inputs), self.layout()]);
        Product { shape, layouts, precision, biased: !self.is_tied, ..Product::PLAIN }.run([x, weights], onto)
    }

    pub(super) fn slope_of_x(
        self,
        weights: &Matrix,
        precision: Precision,
        slope: &Matrix,
        onto: Option<Matrix>,
    ) -> Matrix {
        let layouts = [Layout::rows(0, self.outputs), self.layout().transposed()];
        Product { shape: [slope.dims()[0], self.outputs, self.inputs], layouts, precision, ..Product::PLAIN }
            .run([slope, weights], onto)
    }

    pub(super) fn slope_of_weights(self, x: &Matrix, slope: &Matrix, onto: Matrix) -> Matrix {
        let (Self { at, inputs, outputs, is_tied }, rows) = (self, x.dims()[0]);
        let (of_x, of_slope) = (Layout::rows(0, inputs), Layout::rows(0, outputs));
        let (shape, layouts, sides) = match is_tied {
            true => ([outputs, rows, inputs], [of_slope.transposed(), of_x], [slope, x]),
            false => ([inputs, rows, outputs], [of_x.transposed(), of_slope], [x, slope]),
        };
        Product { shape, layouts, at, totals: !is_tied, ..Product::PLAIN }.run(sides, Some(onto))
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
    /// Of the right side.
    precision: Precision,
    /// Where the result starts.
    at: usize,
    /// The right side has one more row, which is added to every row of the result.
    biased: bool,
    /// The result has one more row, to which every row of the right side is added.
    totals: bool,
}

impl Product {
    const PLAIN: Self = Self {
        shape: [0; 3],
        layouts: [Layout::rows(0, 0); 2],
        precision: Precision::F32,
        at: 0,
        biased: false,
        totals: false,
    };

    fn run(self, sides: [&Matrix; 2], onto: Option<Matrix>) -> Matrix {
        let Self { shape: shape @ [rows, depth, columns], layouts: [left, right], precision, at, biased, totals } =
            self;
        let shader = Shader {
            code: include_str!("../shaders/product.wgsl"),
            runs: &[("product", rows.div_ceil(8) * columns.div_ceil(8))],
            tensors: &["left", "right", "out"],
            values: values![rows, depth, columns, at, biased, totals, adds = onto.is_some(), right_at = right.at],
            fixed: usize::from(left.down == 1) | usize::from(right.down == 1) << 1,
            in_fours: [at, columns, right.at, left.down * left.across, right.down * right.across]
                .iter()
                .all(|it| it.is_multiple_of(4)),
            second: precision,
            table: None,
        };
        let out = onto.unwrap_or_else(|| blank([rows, columns], sides[0]));
        let [out] = launch(&shader, sides, [out], |[a, b], [out]| {
            if rows == 1 && right.across != 1 && precision != Precision::F32 {
                add_row(&a[..depth], (b, right), precision, &mut out[at..][..columns]);
            } else {
                Multiplier::default().add_stored(
                    shape,
                    (a, left),
                    (b, right),
                    precision,
                    (out, Layout::rows(at, columns)),
                );
            }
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
