//! Whether a model is as often right as it is sure.

const BINS: usize = 10;

/// HELM's expected calibration error, of replies given as their confidence and whether they were right. The bins hold
/// equally many, except that equal confidences share one.
pub fn error(replies: &[(f64, bool)]) -> Option<f64> {
    let mut sorted = replies.to_vec();
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (each, spare) = (sorted.len() / BINS, sorted.len() % BINS);
    // The first bins take the remainder.
    let starts = (1..BINS).map(|bin| bin * each + bin.min(spare)).filter(|&start| start < sorted.len());
    let edges: Vec<_> = starts.map(|start| sorted[start - 1].0.midpoint(sorted[start].0)).collect();
    let bin = |reply: &(f64, bool)| edges.partition_point(|&edge| edge < reply.0);
    let excess = |bin: &[(f64, bool)]| bin.iter().map(|&(sure, right)| sure - f64::from(right)).sum::<f64>().abs();
    let all: f64 = sorted.chunk_by(|a, b| bin(a) == bin(b)).map(excess).sum();
    (!sorted.is_empty()).then(|| all / sorted.len() as f64)
}

/// The Brier score of one reply that gives each option a probability: 0 at best, and 2 at worst.
pub fn brier(probabilities: &[f64], right: usize) -> f64 {
    probabilities.iter().enumerate().map(|(option, sure)| (sure - f64::from(option == right)).powi(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_even_guess_has_a_brier_score_of_three_quarters() {
        assert_eq!([brier(&[0.25; 4], 2), brier(&[0.0, 1.0], 1), brier(&[0.0, 1.0], 0)], [0.75, 0.0, 2.0]);
    }
}
