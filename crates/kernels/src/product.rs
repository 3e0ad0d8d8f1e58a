//! The CPU's matrix product. Both sides are packed so that a tile of 4 x 8 sums can stay in registers.

use wide::bytemuck::cast;
use wide::f32x4;

use crate::Precision;
use crate::lanes::{all, sum};
use crate::precision::Reader;

/// The most rows, steps of a sum and columns that are packed at once. They then stay in the cache.
const BLOCK: usize = 256;
/// The steps and columns for a language model's weights. They come from memory and meet few rows, so a narrow strip is
/// widened into the nearest cache, and used up there.
const STRIP: [usize; 2] = [640, 8];

/// Where a matrix lies among a tensor's numbers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Layout {
    pub at: usize,
    /// The step to the next row, and to the next column. One of them is 1.
    pub down: usize,
    pub across: usize,
}

impl Layout {
    pub const fn rows(at: usize, down: usize) -> Self {
        Self { at, down, across: 1 }
    }

    pub const fn transposed(self) -> Self {
        Self { at: self.at, down: self.across, across: self.down }
    }

    /// What is left from a corner on.
    const fn from(self, row: usize, column: usize) -> Self {
        Self { at: self.place(row, column), ..self }
    }

    const fn place(self, row: usize, column: usize) -> usize {
        self.at + row * self.down + column * self.across
    }
}

/// Room for packing, which many small products can share.
#[derive(Default)]
pub(crate) struct Multiplier {
    left: Vec<[f32; 4]>,
    right: Vec<[f32; 4]>,
}

impl Multiplier {
    /// Adds `left`, which is `[rows, depth]`, times `right`, which is `[depth, columns]`, to `out`, which lies by rows.
    pub fn add(
        &mut self,
        shape: [usize; 3],
        left: (&[f32], Layout),
        right: (&[f32], Layout),
        out: (&mut [f32], Layout),
    ) {
        self.add_stored(shape, left, right, Precision::F32, out);
    }

    /// The same for a right side of any precision.
    pub fn add_stored(
        &mut self,
        [rows, depth, columns]: [usize; 3],
        left: (&[f32], Layout),
        right: (&[f32], Layout),
        precision: Precision,
        (out, layout): (&mut [f32], Layout),
    ) {
        let [most_steps, most_columns] = if precision == Precision::F32 { [BLOCK; 2] } else { STRIP };
        for first_step in (0..depth).step_by(most_steps) {
            let steps = most_steps.min(depth - first_step);
            for top in (0..rows).step_by(BLOCK) {
                let (height, of_left) = (BLOCK.min(rows - top), left.1.from(top, first_step));
                let packed_left = pack(&mut self.left, (left.0, of_left, Precision::F32), [height, steps], 4);
                for first in (0..columns).step_by(most_columns) {
                    let (width, of_right) =
                        (most_columns.min(columns - first), right.1.from(first_step, first).transposed());
                    let packed_right = pack(&mut self.right, (right.0, of_right, precision), [width, steps], 8);
                    for (row, left) in packed_left.chunks_exact(steps).enumerate() {
                        for (column, right) in packed_right.chunks_exact(2 * steps).enumerate() {
                            let corner = &mut out[layout.place(top + 4 * row, first + 8 * column)..];
                            store(tile(left, right), corner, layout.down, [height - 4 * row, width - 8 * column]);
                        }
                    }
                }
            }
        }
    }
}

/// Adds one row times a matrix that lies by columns. For one token, packing would cost more than the product.
pub(crate) fn add_row(row: &[f32], (right, layout): (&[f32], Layout), precision: Precision, out: &mut [f32]) {
    let mut column = [0.0; BLOCK];
    for (place, out) in out.iter_mut().enumerate() {
        for (first_step, row) in (0..).step_by(BLOCK).zip(row.chunks(BLOCK)) {
            precision.widen(right, layout.place(first_step, place), &mut column[..row.len()]);
            *out += sum([row, &column], |[a, b]| a * b);
        }
    }
}

/// Takes a matrix four rows at a time, a column after another. Zeros fill its rows up to a `multiple`.
fn pack<'a>(
    room: &'a mut Vec<[f32; 4]>,
    (words, layout, precision): (&[f32], Layout, Precision),
    [rows, steps]: [usize; 2],
    multiple: usize,
) -> &'a [[f32; 4]] {
    let length = rows.next_multiple_of(multiple) / 4 * steps;
    room.resize(room.len().max(length), [0.0; 4]);
    precision.read(words, Pack { packed: &mut room[..length], layout, rows, steps });
    &room[..length]
}

struct Pack<'a> {
    packed: &'a mut [[f32; 4]],
    layout: Layout,
    rows: usize,
    steps: usize,
}

impl Reader for Pack<'_> {
    fn run<T: Copy>(self, numbers: &[T], read: impl Fn([T; 4]) -> f32x4) {
        let Self { packed, layout, rows, steps } = self;
        for (place, packed) in packed.chunks_exact_mut(steps).enumerate() {
            let (layout, rows) = (layout.from(4 * place, 0), rows.saturating_sub(4 * place));
            if rows < 4 {
                packed.fill([0.0; 4]);
                for lane in 0..rows {
                    let line = numbers[layout.place(lane, 0)..].iter().step_by(layout.across);
                    packed.iter_mut().zip(line).for_each(|(four, &one)| four[lane] = read([one; 4]).to_array()[0]);
                }
            } else if layout.across == 1 {
                let line = |lane: usize| numbers[layout.place(lane, 0)..][..steps].as_chunks::<4>();
                let ([a, b, c, d], (squares, rest)) =
                    ([line(0), line(1), line(2), line(3)], packed.as_chunks_mut::<4>());
                for ((((square, &a), &b), &c), &d) in squares.iter_mut().zip(a.0).zip(b.0).zip(c.0).zip(d.0) {
                    *square = cast(f32x4::transpose([read(a), read(b), read(c), read(d)]));
                }
                rest.iter_mut()
                    .enumerate()
                    .for_each(|(at, four)| *four = cast(read([a.1[at], b.1[at], c.1[at], d.1[at]])));
            } else {
                for (step, four) in packed.iter_mut().enumerate() {
                    *four = cast(read(numbers[layout.place(0, step)..][..4].as_chunks().0[0]));
                }
            }
        }
    }
}

/// `right` holds four columns, and then four more.
#[inline(always)]
fn tile(left: &[[f32; 4]], right: &[[f32; 4]]) -> [[f32x4; 2]; 4] {
    let mut sums = [[all(0.0); 2]; 4];
    let mut step = |left: &[f32; 4], &first: &[f32; 4], &second: &[f32; 4]| {
        for (sums, &number) in sums.iter_mut().zip(left) {
            *sums = [sums[0] + all(number) * f32x4::from(first), sums[1] + all(number) * f32x4::from(second)];
        }
    };
    let (first, second) = right.split_at(left.len());
    left.iter().zip(first).zip(second).for_each(|((left, first), second)| step(left, first, second));
    sums
}

/// Adds as much of a tile as there are `rows` and `columns` left.
#[inline(always)]
fn store(tile: [[f32x4; 2]; 4], corner: &mut [f32], down: usize, [rows, columns]: [usize; 2]) {
    if rows >= 4 && columns >= 8 {
        for (row, sums) in tile.into_iter().enumerate() {
            for (four, sums) in corner[row * down..][..8].as_chunks_mut::<4>().0.iter_mut().zip(sums) {
                *four = (f32x4::from(*four) + sums).to_array();
            }
        }
        return;
    }
    let tile: [[f32; 8]; 4] = cast(tile);
    for (row, sums) in tile.iter().enumerate().take(rows) {
        corner[row * down..].iter_mut().zip(sums).take(columns).for_each(|(number, sum)| *number += sum);
    }
}

#[cfg(test)]
mod tests {
    use burn::tensor::{bf16, f16};

    use super::*;

    #[test]
    fn every_shape_and_layout_gives_the_exact_product_and_touches_nothing_else() {
        let numbers: Vec<_> = (0..100_000).map(|place| (place * 7 % 11) as f32 - 5.0).collect();
        let shapes = [[1, 1, 1], [4, 4, 8], [5, 3, 9], [7, 261, 3], [9, 6, 270], [3, 1, 13], [8, 9, 1]];
        for ([rows, depth, columns], turns) in shapes.into_iter().flat_map(|it| (0..4).map(move |turns| (it, turns))) {
            let layout = |at, turned| if turned { Layout::rows(at, 301).transposed() } else { Layout::rows(at, 301) };
            let (left, right, own) = (layout(3, turns & 1 > 0), layout(5, turns & 2 > 0), Layout::rows(2, columns + 1));
            let (mut out, mut expected) = (vec![1.0; 4000], vec![1.0; 4000]);
            Multiplier::default().add([rows, depth, columns], (&numbers, left), (&numbers, right), (&mut out, own));
            for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                let term = |step| numbers[left.place(row, step)] * numbers[right.place(step, column)];
                expected[own.place(row, column)] += (0..depth).map(term).sum::<f32>();
            }
            assert!(out == expected, "{rows} x {depth} x {columns}, {turns}");
        }
    }

    #[test]
    fn halves_give_the_exact_product_by_rows_by_columns_and_for_one_row() {
        let number = |place: usize| (place * 7 % 11) as f32 - 5.0;
        let (left, [rows, depth, columns]) = (Vec::from_iter((0..200_000).map(number)), [261, 645, 13]);
        for precision in [Precision::F16, Precision::Bf16] {
            let half = |place| match precision {
                Precision::F16 => f16::from_f32(number(place)).to_bits(),
                _ => bf16::from_f32(number(place)).to_bits(),
            };
            let words: Vec<f32> = (0..5000).map(|word| cast([half(2 * word), half(2 * word + 1)])).collect();
            for layout in [Layout::rows(3, columns), Layout::rows(3, depth).transposed()] {
                let term =
                    |at: usize, step| left[at / columns * depth + step] * number(layout.place(step, at % columns));
                let expected: Vec<f32> =
                    (0..rows * columns).map(|at| (0..depth).map(|step| term(at, step)).sum()).collect();
                let mut out = vec![0.0; rows * columns];
                let (of_left, of_out) = (Layout::rows(0, depth), Layout::rows(0, columns));
                Multiplier::default().add_stored(
                    [rows, depth, columns],
                    (&left, of_left),
                    (&words, layout),
                    precision,
                    (&mut out, of_out),
                );
                assert!(out == expected, "{precision:?}, {layout:?}");
                if layout.down == 1 {
                    let mut out = vec![0.0; columns];
                    add_row(&left[..depth], (&words, layout), precision, &mut out);
                    assert_eq!(out, expected[..columns]);
                }
            }
        }
    }
}
