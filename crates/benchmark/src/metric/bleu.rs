//! Sentence BLEU (Papineni et al., 2002), unsmoothed.

use std::ops::RangeInclusive;

use super::text::{shared, tally};
use super::treebank::tokens;

/// The geometric mean of the clipped precisions on runs of each of these `lengths`, less a penalty for brevity.
pub(super) fn score(answer: &str, reference: &str, lengths: RangeInclusive<usize>) -> f64 {
    let (ours, theirs) = (tokens(answer), tokens(reference));
    if ours.len() < *lengths.end() {
        return 0.0;
    }
    let precision = |length: usize| {
        shared(&tally(ours.windows(length)), &tally(theirs.windows(length))) as f64 / (ours.len() + 1 - length) as f64
    };
    let brevity = (1.0 - theirs.len() as f64 / ours.len() as f64).exp().min(1.0);
    brevity * lengths.clone().map(precision).product::<f64>().powf(1.0 / lengths.count() as f64)
}
