//! A sum of marks, and how far it can be trusted.

use std::iter::Sum;

use serde::{Deserialize, Serialize};

/// The normal quantile that leaves 2.5% in each tail.
const Z_95: f64 = 1.959_963_984_540_054;

/// The points for one wholly right answer.
const FULL: u32 = 1000;

/// The marks earned on so many questions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The sum of the marks, in thousandths.
    pub points: u32,
    /// Questions asked.
    pub total: u32,
}

impl Score {
    /// So many wholly right out of so many asked.
    pub const fn count(correct: u32, total: u32) -> Self {
        Self { points: correct.saturating_mul(FULL), total }
    }

    pub fn points_for(mark: f64) -> u32 {
        (mark * f64::from(FULL)).round() as u32
    }

    /// The mean mark, from 0 to 1. Nothing asked is nothing right.
    pub fn value(self) -> f64 {
        f64::from(self.points) / (f64::from(FULL) * f64::from(self.total.max(1)))
    }

    /// Whether marking could have given it.
    pub fn is_possible(self) -> bool {
        self.total <= 100_000 && self.points <= self.total * FULL
    }

    /// The 95% interval of Wilson (1927), which keeps a width at the ends: 0.963 to 1 for 100 of 100.
    /// Part marks vary less than right-or-wrong ones with the same mean, so for them it errs on the wide side.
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

    /// How far it is above another, and the 95% interval of that by Newcombe (1998), for independent samples.
    pub fn lead_over(self, other: Self) -> [f64; 3] {
        let ((a, (a_low, a_high)), (b, (b_low, b_high))) =
            ((self.value(), self.interval()), (other.value(), other.interval()));
        [a - b, a - b - (a - a_low).hypot(b_high - b), a - b + (a_high - a).hypot(b - b_low)]
    }
}

impl FromIterator<f64> for Score {
    fn from_iter<I: IntoIterator<Item = f64>>(marks: I) -> Self {
        marks.into_iter().map(|mark| Self { points: Self::points_for(mark), total: 1 }).sum()
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores
            .fold(Self::default(), |a, b| Self { points: a.points.saturating_add(b.points), total: a.total + b.total })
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
            let interval = Score::count(correct, total).interval();
            assert!((interval.0 - low).abs() < 1e-6 && (interval.1 - high).abs() < 1e-6, "{interval:?}");
        }
    }

    #[test]
    fn a_lead_matches_a_worked_value() {
        let found = Score::count(56, 70).lead_over(Score::count(48, 80));
        assert!(found.iter().zip([0.2, 0.0524, 0.3339]).all(|(a, b)| (a - b).abs() < 1e-4), "{found:?}");
    }

    #[test]
    fn marks_add_up() {
        assert_eq!([1.0, 0.25, 0.75, 1.0].into_iter().collect::<Score>().value(), 0.75);
    }
}
