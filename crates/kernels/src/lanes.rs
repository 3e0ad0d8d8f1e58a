//! Arithmetic on slices, four numbers at a time. No multiply is fused with an add, so every CPU gives the same bits.

use std::array::from_fn;

use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

#[inline(always)]
pub(crate) fn all(value: f32) -> f32x4 {
    f32x4::splat(value)
}

/// Replaces the numbers of `writes` by `change` of those of `reads` and `writes`. None is shorter than the first written.
#[inline(always)]
pub(crate) fn update<const R: usize, const W: usize>(
    reads: [&[f32]; R],
    mut writes: [&mut [f32]; W],
    change: impl Fn([f32x4; R], [f32x4; W]) -> [f32x4; W],
) {
    let length = writes[0].len();
    let (count, whole) = (length / 4, length - length % 4);
    let read: [&[[f32; 4]]; R] = from_fn(|which| &reads[which].as_chunks().0[..count]);
    let mut written = writes.each_mut().map(|slice| &mut slice.as_chunks_mut::<4>().0[..count]);
    for at in 0..count {
        let new = change(from_fn(|which| read[which][at].into()), from_fn(|which| written[which][at].into()));
        for (slice, new) in written.iter_mut().zip(new) {
            slice[at] = new.to_array();
        }
    }
    for at in whole..length {
        let new = change(from_fn(|which| all(reads[which][at])), from_fn(|which| all(writes[which][at])));
        for (slice, new) in writes.iter_mut().zip(new) {
            slice[at] = new.to_array()[0];
        }
    }
}

/// The sum of a `term` of the numbers at each place.
#[inline(always)]
pub(crate) fn sum<const R: usize>(reads: [&[f32]; R], term: impl Fn([f32x4; R]) -> f32x4) -> f32 {
    let length = reads[0].len();
    let read: [&[[f32; 4]]; R] = from_fn(|which| &reads[which].as_chunks().0[..length / 4]);
    let sums = (0..length / 4).fold(all(0.0), |sums, at| sums + term(from_fn(|which| read[which][at].into())));
    let [a, b, c, d] = sums.to_array();
    let rest = (length - length % 4..length).map(|at| term(from_fn(|which| all(reads[which][at]))).to_array()[0]);
    rest.fold((a + b) + (c + d), |sum, term| sum + term)
}

/// `to += weight * from`.
#[inline(always)]
pub(crate) fn add(to: &mut [f32], weight: f32, from: &[f32]) {
    update([from], [to], |[from], [to]| [to + all(weight) * from]);
}

pub(crate) fn largest(values: &[f32]) -> f32 {
    let (fours, rest) = values.as_chunks::<4>();
    let lanes = fours.iter().fold(all(f32::MIN), |most, &four| most.fast_max(four.into())).to_array();
    lanes.iter().chain(rest).fold(f32::MIN, |most, &value| if value > most { value } else { most })
}

/// For `x` of at most 0, to about one part in ten million. Below −40 it is 0, since tiny numbers slow some CPUs.
#[inline(always)]
pub(crate) fn exp(x: f32x4) -> f32x4 {
    // Adding 1.5 · 2²³ rounds to a whole number, and leaves that in the low bits.
    let rounder = all(12_582_912.0);
    let shifted = x * all(std::f32::consts::LOG2_E) + rounder;
    // ln 2 in two parts, the first of which multiplies exactly.
    let rest = x - (shifted - rounder) * all(355.0 / 512.0) + (shifted - rounder) * all(2.121_944_4e-4);
    let series = all(1.0 / 24.0) + rest * (all(1.0 / 120.0) + rest * all(1.0 / 720.0));
    let series = all(1.0) + rest * (all(1.0) + rest * (all(0.5) + rest * (all(1.0 / 6.0) + rest * series)));
    let power: f32x4 = cast((cast::<f32x4, i32x4>(shifted) + i32x4::splat(127)) << 23);
    !x.simd_lt(all(-40.0)) & (series * power)
}

/// Turns `scale` times each score into shares that add up to 1. Returns the largest score, and what it divided by.
pub(crate) fn softmax(scores: &mut [f32], scale: f32) -> (f32, f32) {
    let most = largest(scores);
    update([], [scores], |[], [score]| [exp((score - all(most)) * all(scale))]);
    let total = sum([scores], |[share]| share);
    update([], [scores], |[], [share]| [share * all(1.0 / total)]);
    (most, total)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_close_everywhere_and_keeps_a_nan() {
        for x in (0..4000).map(|step| -0.01 * step as f32) {
            assert!((exp(all(x)).to_array()[0] / x.exp() - 1.0).abs() < 5e-7, "{x}");
        }
        let [far, infinite, nan, _] = exp([-1e9, f32::NEG_INFINITY, f32::NAN, 0.0].into()).to_array();
        assert!(far == 0.0 && infinite == 0.0 && nan.is_nan());
    }
}
