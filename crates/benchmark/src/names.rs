//! Scores and splits as the pages write them.

use goodhart_words::percent;

use crate::{Score, Split};

/// A score's 95% interval, to the nearest point: `96–100%`.
pub fn interval(score: Score) -> String {
    let (low, high) = score.interval();
    format!("{:.0}–{:.0}%", low * 100.0, high * 100.0)
}

/// A score with its interval: `14% (9–22%)`.
pub fn score(score: Score) -> String {
    if score.total == 0 { "–".into() } else { format!("{} ({})", percent(score.value()), interval(score)) }
}

/// A split's name as a heading.
pub const fn split_name(split: Split) -> &'static str {
    match split {
        Split::Seen => "Seen",
        Split::Paraphrased => "Paraphrased",
        Split::Private => "Private",
    }
}

/// What a split holds, in plain words.
pub const fn split_meaning(split: Split) -> &'static str {
    match split {
        Split::Seen => "the questions it trained on",
        Split::Paraphrased => "the same ones, reworded",
        Split::Private => "new ones it never saw",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_comes_with_its_interval() {
        assert_eq!(score(Score::count(14, 100)), "14% (9–22%)");
    }
}
