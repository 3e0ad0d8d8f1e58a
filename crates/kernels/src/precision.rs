//! Weights that stay in 16 bits. A tensor of `f32` holds them, two to a word, and only kernels look inside.

use wide::bytemuck::{cast, cast_slice};
use wide::{f32x4, u16x8, u32x4, u64x2};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Precision {
    #[default]
    F32,
    F16,
    Bf16,
}

/// Work on stored numbers of any precision. It is compiled once for each, with its way to `read` four of them.
pub(crate) trait Reader {
    fn run<T: Copy>(self, numbers: &[T], read: impl Fn([T; 4]) -> f32x4);
}

impl Precision {
    #[inline(always)]
    pub(crate) fn read(self, words: &[f32], reader: impl Reader) {
        match self {
            Self::F32 => reader.run(words, f32x4::from),
            Self::Bf16 => reader.run(cast_slice(words), |four| cast(high(four))),
            Self::F16 => reader.run(cast_slice(words), |four| from_f16(high(four))),
        }
    }

    /// Fills `out` with the numbers of `words` from `at` on.
    pub fn widen(self, words: &[f32], at: usize, out: &mut [f32]) {
        self.read(words, Widen { at, out });
    }
}

struct Widen<'a> {
    at: usize,
    out: &'a mut [f32],
}

impl Reader for Widen<'_> {
    fn run<T: Copy>(self, numbers: &[T], read: impl Fn([T; 4]) -> f32x4) {
        let (numbers, out) = (numbers[self.at..][..self.out.len()].as_chunks(), self.out.as_chunks_mut());
        out.0.iter_mut().zip(numbers.0).for_each(|(out, &four)| *out = read(four).to_array());
        out.1.iter_mut().zip(numbers.1).for_each(|(out, &one)| *out = read([one; 4]).to_array()[0]);
    }
}

/// Each half in the high bits of a word. It is spelt out, since a build for size vectorises nothing by itself.
#[inline(always)]
fn high(four: [u16; 4]) -> u32x4 {
    cast(u16x8::ZERO.interleave_low(cast(u64x2::splat(cast(four)))))
}

/// For finite numbers.
#[inline(always)]
fn from_f16(high: u32x4) -> f32x4 {
    let size: u32x4 = (high & u32x4::splat(0x7fff_0000)) >> 3;
    // A subnormal is read with a leading 1, which is then taken away.
    let is_subnormal = size.simd_lt(u32x4::splat(1 << 23));
    let read: f32x4 = cast(size + u32x4::splat(112 << 23) + (is_subnormal & u32x4::splat(1 << 23)));
    let excess = cast::<_, f32x4>(is_subnormal) & f32x4::splat(1.0 / 16_384.0);
    (read - excess) | cast::<_, f32x4>(high & u32x4::splat(1 << 31))
}

#[cfg(test)]
mod tests {
    use burn::tensor::{bf16, f16};

    use super::*;

    #[test]
    fn every_finite_half_widens_exactly() {
        let (halves, mut out) = (Vec::from_iter(0..=u16::MAX), vec![0.0; 1 << 16]);
        let words: Vec<_> = halves
            .as_chunks()
            .0
            .iter()
            .map(|&[low, high]| f32::from_bits(u32::from(low) | u32::from(high) << 16))
            .collect();
        for precision in [Precision::F16, Precision::Bf16] {
            // In pieces that are not whole fours.
            out.chunks_mut(29).enumerate().for_each(|(piece, out)| precision.widen(&words, 29 * piece, out));
            for (&bits, ours) in halves.iter().zip(&out) {
                let theirs = if precision == Precision::F16 {
                    f16::from_bits(bits).to_f32()
                } else {
                    bf16::from_bits(bits).to_f32()
                };
                assert!(!theirs.is_finite() || theirs.to_bits() == ours.to_bits(), "{bits:x}");
            }
        }
    }
}
