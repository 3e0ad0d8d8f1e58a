//! The reference step, by which devices and libraries are compared.

use serde::{Deserialize, Serialize};

use crate::Device;

/// Sequences in a step.
pub const BATCH: usize = 32;
pub const HEADS: usize = 4;
pub const VOCABULARY: usize = 2048;
pub const CLASSES: usize = 4;
/// Steps that are not timed, since they compile code and claim memory.
pub const WARM_UP: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Shape {
    Reference,
    Wide,
    Long,
    /// Next to no arithmetic, so its time is what any step costs.
    Least,
}

impl Shape {
    /// Its width, its layers, and the tokens in a sequence.
    pub const fn sizes(self) -> [usize; 3] {
        match self {
            Self::Reference => [64, 2, 32],
            Self::Wide => [256, 4, 32],
            Self::Long => [64, 2, 128],
            Self::Least => [4, 2, 1],
        }
    }

    /// Billions of multiplications and additions in a step's matrix products. Going back takes twice as many as ahead.
    pub fn gigaflops(self) -> f64 {
        let [width, layers, tokens] = self.sizes().map(|size| size as f64);
        3.0 * 2.0 * BATCH as f64 * tokens * layers * width * (12.0 * width + 2.0 * tokens) / 1e9
    }
}

/// One device's steps, in milliseconds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Timing {
    pub device: Device,
    pub median: f64,
    pub quickest: f64,
    pub slowest: f64,
}

impl Timing {
    /// Nothing if there are no steps. It is rounded as a link holds it, and never zero, however coarse the clock.
    pub fn of(device: Device, steps: &[f64]) -> Option<Self> {
        // A sort would weigh on the first view, and the steps are few.
        let mut sorted = Vec::<f64>::new();
        steps.iter().for_each(|&time| sorted.insert(sorted.partition_point(|&other| other < time), time));
        let median = sorted.get(sorted.len() / 2)?.midpoint(sorted[(sorted.len() - 1) / 2]);
        let [median, quickest, slowest] =
            [median, sorted[0], sorted[sorted.len() - 1]].map(|time| (100.0 * time).round().max(1.0) / 100.0);
        Some(Self { device, median, quickest, slowest })
    }

    /// The one with the lowest median.
    pub fn best(timings: &[Self]) -> Option<Self> {
        timings.iter().copied().min_by(|a, b| a.median.total_cmp(&b.median))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_step_is_two_thirds_of_a_gigaflop() {
        assert!((Shape::Reference.gigaflops() - 0.654).abs() < 1e-3);
    }

    #[test]
    fn a_timing_has_the_median_and_the_range() {
        let figures = |steps: &[f64]| Timing::of(Device::Cpu, steps).map(|it| [it.median, it.quickest, it.slowest]);
        assert_eq!(
            [figures(&[9.0, 1.0, 2.0]), figures(&[4.0, 0.0, 9.126, 1.0])],
            [Some([2.0, 1.0, 9.0]), Some([2.5, 0.01, 9.13])]
        );
        assert_eq!(figures(&[]), None);
    }
}
