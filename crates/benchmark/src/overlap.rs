//! How much two wordings have in common, and which words differ.

use std::collections::BTreeSet;

/// Runs of letters and digits, in lower case.
pub(crate) fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// The share of all the words of two sets that are in both (Jaccard similarity), from their sizes.
pub(crate) fn jaccard(shared: usize, first: usize, second: usize) -> f64 {
    shared as f64 / (first + second - shared).max(1) as f64
}

/// From 0, for no word in common, to 1, for the same words in any order.
pub fn overlap(first: &str, second: &str) -> f64 {
    let [first, second] = [first, second].map(|text| words(text).collect::<BTreeSet<_>>());
    jaccard(first.intersection(&second).count(), first.len(), second.len())
}

/// A text in stretches, each with whether it is new: outside the longest sequence of words that it shares with `other`.
pub fn changes<'a>(text: &'a str, other: &str) -> Vec<(&'a str, bool)> {
    let pieces: Vec<_> = text.split_inclusive(char::is_whitespace).collect();
    let bare = |piece: &str| piece.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let ours: Vec<_> = pieces.iter().map(|piece| bare(piece)).collect();
    let theirs: Vec<_> = other.split_whitespace().map(bare).collect();

    // The length of the longest common sequence from each pair of places on.
    let mut longest = vec![vec![0_u16; theirs.len() + 1]; ours.len() + 1];
    for (i, word) in ours.iter().enumerate().rev() {
        for (j, other) in theirs.iter().enumerate().rev() {
            longest[i][j] =
                if word == other { longest[i + 1][j + 1] + 1 } else { longest[i + 1][j].max(longest[i][j + 1]) };
        }
    }
    let (mut stretches, mut j, mut end) = (Vec::<(&str, bool)>::new(), 0, 0);
    for (i, piece) in pieces.iter().enumerate() {
        while j < theirs.len() && ours[i] != theirs[j] && longest[i][j + 1] > longest[i + 1][j] {
            j += 1;
        }
        let kept = theirs.get(j) == Some(&ours[i]);
        let new = !kept && !ours[i].is_empty();
        let earlier = stretches.pop_if(|last| last.1 == new).map_or(0, |last| last.0.len());
        stretches.push((&text[end - earlier..end + piece.len()], new));
        (j, end) = (j + usize::from(kept), end + piece.len());
    }
    stretches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlap_ignores_order_case_and_repeats() {
        assert_eq!([overlap("a b B", "B, a!"), overlap("a b", "b c"), overlap("", "")], [1.0, 1.0 / 3.0, 0.0]);
    }

    #[test]
    fn only_the_changed_words_are_marked() {
        let (before, after) = ("What is the big lake called?", "Name the very large lake.");
        assert_eq!(changes(after, before), [("Name ", true), ("the ", false), ("very large ", true), ("lake.", false)]);
        assert_eq!(changes(before, before), [(before, false)]);
        assert_eq!(changes("", before), []);
    }
}
