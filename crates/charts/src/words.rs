//! Numbers and names as the pages write them.

use goodhart_benchmark::{Score, Split};

/// A share as a percentage, with a decimal only if it needs one: `100%`, `74.8%`.
pub fn percent(share: f64) -> String {
    format!("{}%", format!("{:.1}", share * 100.0).trim_end_matches(".0"))
}

/// A score's 95% interval, to the nearest point: `96–100%`.
pub fn interval(score: Score) -> String {
    let (low, high) = score.interval();
    format!("{:.0}–{:.0}%", low * 100.0, high * 100.0)
}

/// A score with its interval: `14% (9–22%)`.
pub fn score(score: Score) -> String {
    format!("{} ({})", percent(score.value()), interval(score))
}

/// `1st`, `12th`, `92nd`.
pub fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// `52,416`.
pub fn thousands(number: u32) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// `1 question`, `1,000 questions`.
pub fn count(number: u32, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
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
    fn numbers_are_written_as_people_write_them() {
        assert_eq!([0.0, 0.748, 0.1, 1.0, 0.999].map(percent), ["0%", "74.8%", "10%", "100%", "99.9%"]);
        assert_eq!([1, 2, 3, 11, 21, 92, 113].map(ordinal), ["1st", "2nd", "3rd", "11th", "21st", "92nd", "113th"]);
        assert_eq!([0, 999, 1000, 1_002_030].map(thousands), ["0", "999", "1,000", "1,002,030"]);
        assert_eq!([1, 2].map(|n| count(n, "epoch")), ["1 epoch", "2 epochs"]);
        assert_eq!(score(Score { correct: 14, total: 100 }), "14% (9–22%)");
    }
}
