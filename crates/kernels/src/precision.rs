//! Weights that stay in 16 bits. A tensor of `f32` holds them, two to a word, and only kernels look inside.

use wide::bytemuck::cast_slice;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Precision {
    #[default]
    F32,
    F16,
    Bf16,
}

impl Precision {
    /// Fills `out` with the numbers of `words` from `at` on.
    pub fn widen(self, words: &[f32], at: usize, out: &mut [f32]) {
        let halves = || cast_slice::<f32, u16>(words)[at..].iter().map(|&half| u32::from(half));
        match self {
            Self::F32 => out.copy_from_slice(&words[at..][..out.len()]),
            Self::Bf16 => out.iter_mut().zip(halves()).for_each(|(out, half)| *out = f32::from_bits(half << 16)),
            Self::F16 => out.iter_mut().zip(halves()).for_each(|(out, half)| *out = from_f16(half)),
        }
    }
}

/// For a finite number. It has no branch, so that a loop of it takes four at a time.
#[inline(always)]
fn from_f16(half: u32) -> f32 {
    let size = (half & 0x7fff) << 13;
    // A subnormal is read with a leading 1, which is then taken away.
    let (exponent, excess) = if size < 1 << 23 { (113, 1.0 / 16_384.0) } else { (112, 0.0) };
    f32::from_bits((f32::from_bits(size + (exponent << 23)) - excess).to_bits() | (half & 0x8000) << 16)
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
            precision.widen(&words, 0, &mut out);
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
