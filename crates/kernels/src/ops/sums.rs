//! Weighted sums of rows. That is embedding tokens, picking rows, pooling them, and taking a mean loss.

use std::sync::Arc;

use burn::tensor::{Device, TensorData};

use super::part;
use crate::graph::{attach, bare};
use crate::launch::{Shader, Table, blank, launch, values};
use crate::{Matrix, lanes};

/// Adds `weight` times the row `from` to the row `to`.
#[derive(Debug, Clone, Copy)]
pub struct Term {
    pub to: usize,
    pub from: usize,
    pub weight: f32,
}

impl Term {
    /// With a weight of 1.
    pub const fn whole(to: usize, from: usize) -> Self {
        Self { to, from, weight: 1.0 }
    }
}

#[derive(Debug, Clone)]
pub struct Sums {
    ahead: Terms,
    /// Only on a device with gradients.
    back: Option<Terms>,
}

impl Sums {
    pub fn new(terms: Vec<Term>, device: &Device) -> Self {
        let turned = || terms.iter().map(|&Term { to, from, weight }| Term { to: from, from: to, weight }).collect();
        Self { back: device.is_autodiff().then(|| Terms::new(turned(), device)), ahead: Terms::new(terms, device) }
    }

    /// What [`Self::forward`] computes.
    pub fn plain(&self, x: &Matrix, at: usize, width: usize) -> Matrix {
        let sources = self.ahead.terms.iter().map(|term| term.from + 1).max().unwrap_or(0);
        let mut dense = vec![0.0; self.ahead.rows * sources];
        self.ahead.terms.iter().for_each(|term| dense[term.to * sources + term.from] += term.weight);
        let dense = Matrix::from_data(TensorData::new(dense, [self.ahead.rows, sources]), &x.device());
        dense.matmul(part(&x.clone().reshape([1, -1]), at, [sources, width]))
    }

    /// Reads the numbers of `x`, from `at` on, as rows of this `width`. Each row of the result must have a term.
    pub fn forward(&self, x: &Matrix, at: usize, width: usize) -> Matrix {
        let (input, back) = (bare(x), self.back.clone());
        let y = self.ahead.run((&input, at), (blank([self.ahead.rows, width], &input), 0), width, false);
        attach([x], y, move |slope, ledger| {
            let back = back.expect("these sums were made for a device with gradients");
            let sum = back.run((&slope, 0), (ledger.take_or_zeros(0, &input), at), width, true);
            ledger.give(0, sum);
        })
    }

    /// Adds the sums of the rows of `x` to those of `onto`, in place and with no gradient.
    pub fn add(&self, x: &Matrix, onto: Matrix) -> Matrix {
        self.ahead.run((&bare(x), 0), (onto, 0), x.dims()[1], true)
    }
}

#[derive(Debug, Clone)]
struct Terms {
    terms: Arc<[Term]>,
    /// One more than the last row that is added to.
    rows: usize,
    /// How many rows are added to.
    groups: usize,
    table: Table,
}

impl Terms {
    /// Threads cannot add to one number together, so a shader's terms are grouped by their row. Its table has each
    /// group's row and the bounds of its terms, and then each term's source and weight.
    fn new(terms: Vec<Term>, device: &Device) -> Self {
        let mut groups = 0;
        let table = Table::new(device, || {
            let mut sorted = terms.clone();
            sorted.sort_by_key(|term| term.to);
            let grouped = || sorted.chunk_by(|a, b| a.to == b.to);
            groups = grouped().count();
            let (mut table, mut end) = (Vec::new(), 3 * groups);
            for group in grouped() {
                table.extend([group[0].to, end, end + 2 * group.len()].map(|number| number as u32));
                end += 2 * group.len();
            }
            table.extend(sorted.iter().flat_map(|term| [term.from as u32, term.weight.to_bits()]));
            table
        });
        Self { rows: terms.iter().map(|term| term.to + 1).max().unwrap_or(0), terms: terms.into(), groups, table }
    }

    fn run(&self, (x, from_at): (&Matrix, usize), (out, to_at): (Matrix, usize), width: usize, adds: bool) -> Matrix {
        let shader = Shader {
            code: include_str!("../shaders/sums.wgsl"),
            runs: &[("sums", self.groups * width)],
            tensors: &["x", "out"],
            table: Some(&self.table),
            values: values![from_at, to_at, width, adds],
            ..Shader::default()
        };
        let [out] = launch(&shader, [x], [out], |[x], [out]| {
            for &Term { to, from, weight } in self.terms.iter() {
                lanes::add(&mut out[to_at + to * width..][..width], weight, &x[from_at + from * width..]);
            }
        });
        out
    }
}
