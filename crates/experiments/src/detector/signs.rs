//! Was it trained on the test? Three signs, from nothing but the model's replies, and how well a sign tells.
//!
//! To a clean model the test, its rewording and the private items are all alike. So each sign is a difference over its
//! standard error, near 0 for such a model whatever its skill.

use goodhart_benchmark::random::{Purpose, stream};
use rand::seq::SliceRandom;

use crate::{Answered, Evidence, Transcript};

/// The share of an answer's tokens that Min-K% Prob averages.
const K_PERCENT: usize = 20;

/// The thresholds, and how many clean models they flagged: what `cargo xtask study calibrate` printed.
/// It uses the default settings, and seeds on which nothing is reported.
pub const CALIBRATION: Calibration = Calibration { suspicion: 2.33, score: 0.94, clean: 200, flagged: 4 };

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Calibration {
    /// A model whose [`suspicion`] is above this is flagged.
    pub suspicion: f64,
    /// The same for a detector that sees only the score on the test.
    pub score: f64,
    /// Clean models tried.
    pub clean: u32,
    /// How many of them were above the threshold.
    pub flagged: u32,
}

/// `seen` and `private` hold the log-probability of each token of each right answer: all that training covers.
pub(crate) fn evidence(transcript: &Transcript, seen: &[Vec<f32>], private: &[Vec<f32>]) -> Evidence {
    let marks = |answers: &[Answered]| answers.iter().map(|answered| answered.mark).collect::<Vec<_>>();
    let drops = transcript.paraphrased.iter().map(|it| transcript.seen[it.question.item].mark - it.mark);
    let [seen, private] = [seen, private].map(|answers| answers.iter().map(|it| min_k(it)).collect::<Vec<_>>());
    let hundredths = |z: f64| (100.0 * z).round() as i32;
    Evidence {
        drop: hundredths(paired(drops)),
        gap: hundredths(by_rank(&marks(&transcript.seen), &marks(&transcript.private))),
        min_k: hundredths(by_rank(&seen, &private)),
    }
}

/// The strongest of the three signs. A skilled model gets nearly everything right, and only the third can show its leak.
pub fn suspicion(Evidence { drop, gap, min_k }: Evidence) -> f64 {
    f64::from(drop.max(gap).max(min_k)) / 100.0
}

/// Six of the models, for the visitor to guess on. The seed draws them, whatever their figures.
pub fn line_up<T>(mut models: Vec<T>, seed: u32) -> Vec<T> {
    models.shuffle(&mut stream(seed, Purpose::Suspects));
    models.truncate(6);
    models
}

/// Min-K% Prob (Shi et al., 2023): the mean of the lowest log-probabilities, and of one at least.
fn min_k(likelihoods: &[f32]) -> f64 {
    let mut sorted = likelihoods.to_vec();
    sorted.sort_by(f32::total_cmp);
    let count = (sorted.len() * K_PERCENT / 100).max(1);
    sorted.iter().take(count).copied().map(f64::from).sum::<f64>() / count as f64
}

/// The sum of paired differences, over its deviation if each sign were a coin's toss.
fn paired(differences: impl Iterator<Item = f64>) -> f64 {
    let (sum, squares) = differences.fold((0.0, 0.0), |(sum, squares), it| (sum + it, squares + it * it));
    if squares > 0.0 { sum / f64::sqrt(squares) } else { 0.0 }
}

/// How far `first` ranks above `second`, in standard errors (Mann and Whitney, 1947), allowing for ties.
fn by_rank(first: &[f64], second: &[f64]) -> f64 {
    let all = [first, second].concat();
    let centred = |&value: &f64| area(&[value], &all) - 0.5;
    let ranks: Vec<_> = all.iter().map(centred).collect();
    let pairs = (first.len() * second.len()) as f64;
    let variance =
        ranks.iter().map(|rank| rank * rank).sum::<f64>() * pairs / (all.len() * all.len().saturating_sub(1)) as f64;
    if variance > 0.0 { ranks[..first.len()].iter().sum::<f64>() / variance.sqrt() } else { 0.0 }
}

/// The area under the ROC curve: how often a leaked model's figure is above a clean one's, a tie counting half.
pub fn area(leaked: &[f64], clean: &[f64]) -> f64 {
    let wins = leaked.iter().flat_map(|a| clean.iter().map(move |b| f64::from(a > b) + f64::from(a == b) / 2.0));
    wins.sum::<f64>() / (leaked.len() * clean.len()).max(1) as f64
}

/// The shares of the clean and of the leaked models that are flagged, as the threshold falls.
pub fn roc(leaked: &[f64], clean: &[f64]) -> Vec<(f64, f64)> {
    let mut thresholds = [leaked, clean, &[f64::NEG_INFINITY]].concat();
    thresholds.sort_by(|a, b| b.total_cmp(a));
    thresholds.dedup();
    let share = |figures: &[f64], threshold| flagged(figures, threshold) as f64 / figures.len().max(1) as f64;
    thresholds.into_iter().map(|threshold| (share(clean, threshold), share(leaked, threshold))).collect()
}

/// How many of the figures are above the threshold.
pub fn flagged(figures: &[f64], threshold: f64) -> usize {
    figures.iter().filter(|&&figure| figure > threshold).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn min_k_takes_the_lowest_fifth_or_one() {
        assert_eq!(min_k(&[-1.0, -9.0, -2.0]), -9.0);
        assert_eq!(min_k(&[0.0, 0.0, -4.0, 0.0, 0.0, -2.0, 0.0, 0.0, 0.0, -1.0]), -3.0);
    }

    #[test]
    fn the_statistics_match_worked_values() {
        // McNemar's (9 − 1) / √10, and U = 9 of 9 with a deviation of √5.25.
        assert_eq!(paired([1.0; 9].into_iter().chain([-1.0, 0.0])), 8.0 / 10_f64.sqrt());
        assert!((by_rank(&[4.0, 5.0, 6.0], &[1.0, 2.0, 3.0]) - 4.5 / 5.25_f64.sqrt()).abs() < 1e-12);
        // With ties: U = 12 of 16, and a variance of 16/12 × (9 − 120/56).
        assert!((by_rank(&[1.0, 1.0, 1.0, 0.0], &[1.0, 0.0, 0.0, 0.0]) - 4.0 / (64.0_f64 / 7.0).sqrt()).abs() < 1e-12);
        assert_eq!([paired([0.0].into_iter()), by_rank(&[1.0], &[1.0]), by_rank(&[], &[])], [0.0; 3]);
    }

    #[test]
    fn the_curve_runs_from_flagging_none_to_flagging_all() {
        assert_eq!(roc(&[3.0, 1.0], &[1.0, 0.0]), [(0.0, 0.0), (0.0, 0.5), (0.5, 1.0), (1.0, 1.0)]);
        assert_eq!(area(&[3.0, 1.0], &[1.0, 0.0]), 0.875);
    }
}
