//! A count of right answers, and how far it can be trusted.

use serde::{Deserialize, Serialize};

/// The normal quantile that leaves 2.5% in each tail.
const Z_95: f64 = 1.959_963_984_540_054;

/// So many right out of so many asked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Right answers.
    pub correct: u32,
    /// Questions asked.
    pub total: u32,
}

impl Score {
    /// The share that is right, from 0 to 1. Nothing asked is nothing right.
    pub fn value(self) -> f64 {
        f64::from(self.correct) / f64::from(self.total.max(1))
    }

    /// The 95% interval of Wilson (1927), which keeps a width at the ends: 0.963 to 1 for 100 of 100.
    pub fn interval(self) -> (f64, f64) {
        if self.total == 0 {
            return (0.0, 1.0);
        }
        let (share, n) = (self.value(), f64::from(self.total));
        let pull = Z_95 * Z_95 / n;
        let centre = share + pull / 2.0;
        let reach = Z_95 * (share * (1.0 - share) / n + pull / (4.0 * n)).sqrt();
        let (low, high) = ((centre - reach) / (1.0 + pull), (centre + reach) / (1.0 + pull));
        (low.max(0.0).min(share), high.min(1.0).max(share))
    }
}

impl FromIterator<bool> for Score {
    fn from_iter<I: IntoIterator<Item = bool>>(marks: I) -> Self {
        marks.into_iter().fold(Self::default(), |score, right| Self {
            correct: score.correct + u32::from(right),
            total: score.total + 1,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_worked_values() {
        for (correct, total, low, high) in [
            (100, 100, 0.963_007, 1.0),
            (0, 100, 0.0, 0.036_993),
            (50, 100, 0.403_832, 0.596_168),
            (1, 10, 0.017_876, 0.404_150),
            (0, 0, 0.0, 1.0),
        ] {
            let interval = Score { correct, total }.interval();
            assert!((interval.0 - low).abs() < 1e-6 && (interval.1 - high).abs() < 1e-6, "{interval:?}");
        }
    }

    #[test]
    fn marks_add_up() {
        assert_eq!([true, false, true, true].into_iter().collect::<Score>().value(), 0.75);
    }
}
