//! The CPU's matrix product. Both sides are packed so that a tile of 4 x 8 sums can stay in registers.

use wide::f32x4;

use crate::Precision;
use crate::lanes::{all, sum};

/// The most steps of a sum, and the most columns, that are packed at once. They then stay in the cache.
const BLOCK: usize = 256;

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
        [rows, depth, columns]: [usize; 3],
        left: (&[f32], Layout),
        right: (&[f32], Layout),
        (out, layout): (&mut [f32], Layout),
    ) {
        let right = (right.0, right.1.transposed());
        for first_step in (0..depth).step_by(BLOCK) {
            let steps = BLOCK.min(depth - first_step);
            for first in (0..columns).step_by(BLOCK) {
                let width = BLOCK.min(columns - first);
                self.left.resize(self.left.len().max(steps), [0.0; 4]);
                self.right.resize(self.right.len().max(2 * width.div_ceil(8) * steps), [0.0; 4]);
                let (packed_left, packed_right) =
                    (&mut self.left[..steps], &mut self.right[..2 * width.div_ceil(8) * steps]);
                for (place, packed) in packed_right.chunks_exact_mut(steps).enumerate() {
                    pack(packed, right, [first + 4 * place, first_step], width.saturating_sub(4 * place));
                }
                for row in (0..rows).step_by(4) {
                    pack(packed_left, left, [row, first_step], rows - row);
                    for (place, packed) in packed_right.chunks_exact(2 * steps).enumerate() {
                        let corner = &mut out[layout.place(row, first + 8 * place)..];
                        store(tile(packed_left, packed), corner, layout.down, [rows - row, width - 8 * place]);
                    }
                }
            }
        }
    }
}

/// As [`Multiplier::add`], for a right side in 16 bits. A block of it is widened at a time, and stays in the cache.
pub(crate) fn add_widened(
    [rows, depth, columns]: [usize; 3],
    (left, of_left): (&[f32], Layout),
    (right, of_right, precision): (&[f32], Layout, Precision),
    (out, of_out): (&mut [f32], Layout),
) {
    let (mut multiplier, mut block) = (Multiplier::default(), vec![0.0; BLOCK.min(depth) * BLOCK.min(columns)]);
    let is_turned = of_right.across != 1;
    for first_step in (0..depth).step_by(BLOCK) {
        for first in (0..columns).step_by(BLOCK) {
            let (steps, width) = (BLOCK.min(depth - first_step), BLOCK.min(columns - first));
            let (length, stride) = if is_turned { (steps, of_right.across) } else { (width, of_right.down) };
            let block = &mut block[..steps * width];
            for (line, numbers) in block.chunks_exact_mut(length).enumerate() {
                precision.widen(right, of_right.place(first_step, first) + line * stride, numbers);
            }
            let (of_left, of_out) = (of_left.from(0, first_step), of_out.from(0, first));
            // For one token, packing would cost more than the product.
            if rows == 1 && is_turned {
                let products =
                    block.chunks_exact(steps).map(|column| sum([column, &left[of_left.at..]], |[a, b]| a * b));
                out[of_out.at..].iter_mut().zip(products).for_each(|(out, product)| *out += product);
            } else {
                let of_block = if is_turned { Layout::rows(0, length).transposed() } else { Layout::rows(0, length) };
                multiplier.add([rows, steps, width], (left, of_left), (block, of_block), (out, of_out));
            }
        }
    }
}

/// Takes four rows from a corner on, a column after another. Only so many `rows` are there, and zeros stand for the rest.
fn pack(packed: &mut [[f32; 4]], (numbers, layout): (&[f32], Layout), [row, column]: [usize; 2], rows: usize) {
    let (corner, steps) = (layout.place(row, column), packed.len());
    if rows < 4 {
        packed.fill([0.0; 4]);
        for lane in 0..rows {
            let line = numbers[corner + lane * layout.down..].iter().step_by(layout.across);
            packed.iter_mut().zip(line).for_each(|(four, &number)| four[lane] = number);
        }
    } else if layout.across == 1 {
        let line = |lane: usize| numbers[corner + lane * layout.down..][..steps].as_chunks::<4>();
        let ([a, b, c, d], (squares, rest)) = ([line(0), line(1), line(2), line(3)], packed.as_chunks_mut::<4>());
        for ((((square, &a), &b), &c), &d) in squares.iter_mut().zip(a.0).zip(b.0).zip(c.0).zip(d.0) {
            let [a, b, c, d] = f32x4::transpose([a.into(), b.into(), c.into(), d.into()]);
            *square = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
        }
        rest.iter_mut().enumerate().for_each(|(at, four)| *four = [a.1[at], b.1[at], c.1[at], d.1[at]]);
    } else {
        for (step, four) in packed.iter_mut().enumerate() {
            four.copy_from_slice(&numbers[corner + step * layout.across..][..4]);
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
    let tile: [[f32; 8]; 4] = wide::bytemuck::cast(tile);
    for (row, sums) in tile.iter().enumerate().take(rows) {
        corner[row * down..].iter_mut().zip(sums).take(columns).for_each(|(number, sum)| *number += sum);
    }
}

#[cfg(test)]
mod tests {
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
}
