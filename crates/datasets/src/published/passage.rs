//! Shortens a passage to the sentences around its answer, and marks what was left out.

use std::ops::Range;

use goodhart_benchmark::OMISSION;

use super::tidy;

/// Neighbouring sentences are added only while the passage stays within this many characters.
const WANTED: usize = 300;

/// `answer` is counted in characters. The sentences that it touches are always kept whole.
pub(super) fn around(text: &str, answer: Range<usize>) -> String {
    let chars: Vec<char> = text.trim_end().chars().collect();
    // A capital before the stop is most likely an initial.
    let begins = |&at: &usize| {
        matches!(chars[at - 2..at], ['.' | '?' | '!', ' ']) && !chars[at - 3].is_uppercase() && chars[at].is_uppercase()
    };
    let edges: Vec<_> = [0].into_iter().chain((3..chars.len()).filter(begins)).chain([chars.len()]).collect();
    let last = edges.len() - 1;
    let mut from = edges[..last].partition_point(|&edge| edge <= answer.start) - 1;
    let mut to = edges.partition_point(|&edge| edge < answer.end).clamp(from + 1, last);
    loop {
        if from > 0 && edges[to] - edges[from - 1] <= WANTED {
            from -= 1;
        } else if to < last && edges[to + 1] - edges[from] <= WANTED {
            to += 1;
        } else {
            break;
        }
    }
    let mark = |cut: bool| if cut { OMISSION } else { "" };
    tidy(&format!("{} {} {}", mark(from > 0), String::from_iter(&chars[edges[from]..edges[to]]), mark(to < last)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_passage_is_whole_and_a_shortened_one_says_so() {
        assert_eq!(around("One. Two  here. ", 5..8), "One. Two here.");
        let filler = format!("Él{}.", "é".repeat(WANTED));
        let text = format!("{filler} It was J. Doe. She left. {filler}");
        assert_eq!(around(&text, WANTED + 11..WANTED + 17), "[…] It was J. Doe. She left. […]");
        assert_eq!(around(&text, 0..2), format!("{filler} […]"));
        assert_eq!([around("", 9..12), around("Hi.", 9..12)], ["", "Hi."]);
    }
}
