//! Rewords English by rule. It swaps phrases for others of the same sense, and moves a leading clause to the end.
//!
//! It leaves alone numbers, names, negation, quotations and formulas. It does not understand the text, so now and
//! then it picks the wrong sense of a word.

mod clause;
mod kinds;
mod phrases;
mod word;

use rand::seq::{IndexedRandom, SliceRandom};

pub use self::kinds::Paraphraser;
pub(crate) use self::word::capitalised;
use crate::random::{Purpose, stream};
use word::Word;

/// `text` with `strength` per cent of its possible changes made, rounded up. Nothing if that changes nothing.
/// With one seed, a greater strength only adds changes.
pub fn paraphrase(text: &str, strength: u32, seed: u32) -> Option<String> {
    reword(text, strength, seed, &phrases::RULES, true)
}

/// As the first list of phrases gave it, for finding the answers that were saved to such a rewording.
pub fn paraphrase_v1(text: &str, strength: u32, seed: u32) -> Option<String> {
    reword(text, strength, seed, &phrases::RULES_V1, true)
}

fn reword(text: &str, strength: u32, seed: u32, rules: &'static [phrases::Rule], moves: bool) -> Option<String> {
    let mut random = stream(seed, Purpose::Paraphrase);
    let words = word::split(text);
    let swap = |found: phrases::Found| Some(Change::Swap(found.words, found.others.choose(&mut random)?));
    let mut changes: Vec<_> = phrases::find(&words, rules).into_iter().filter_map(swap).collect();
    changes.extend(clause::moved(text).filter(|_| moves).map(|_| Change::Move));
    changes.shuffle(&mut random);
    changes.truncate((changes.len() * strength as usize).div_ceil(100));
    // From the end, so that the places of the others stay right.
    changes.sort_by_key(|change| match change {
        Change::Swap(words, _) => usize::MAX - 1 - words.start,
        Change::Move => usize::MAX,
    });

    let mut reworded = text.to_owned();
    for change in changes {
        match change {
            Change::Swap(places, phrase) => replace(&mut reworded, &words[..places.end], places.start, phrase),
            Change::Move => reworded = clause::moved(&reworded).unwrap_or(reworded),
        }
    }
    (reworded != text).then_some(reworded)
}

enum Change {
    /// These words become this phrase.
    Swap(std::ops::Range<usize>, &'static str),
    Move,
}

/// Puts `phrase` in place of `words[first..]`, keeping a capital, and making "a" or "an" before it agree.
fn replace(text: &mut String, words: &[Word], first: usize, phrase: &str) {
    let end = words.last().map_or(0, Word::end);
    let like = |word: &Word, text: &str| if word.has_capital() { capitalised(text) } else { text.to_owned() };
    text.replace_range(words[first].start..end, &like(&words[first], phrase));
    if let Some(article) = words[..first].last().filter(|word| words[first].joined && word.is_article()) {
        let vowel = phrase.starts_with(['a', 'e', 'i', 'o', 'u']) && !phrase.starts_with("us");
        text.replace_range(article.start..article.end(), &like(article, if vowel { "an" } else { "a" }));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::overlap::overlap;

    const STORY: &str = "If a shop buys 12 big boxes every day, how many boxes does it usually need in total?";

    fn all(text: &str) -> Vec<String> {
        (0..30).filter_map(|seed| paraphrase(text, 100, seed)).collect()
    }

    #[test]
    fn strength_decides_how_much_changes() {
        assert_eq!(paraphrase(STORY, 0, 1), None);
        let kept = [1, 50, 100].map(|strength| overlap(STORY, &paraphrase(STORY, strength, 1).unwrap()));
        assert!(kept[0] > kept[1] && kept[1] > kept[2], "{kept:?}");
    }

    #[test]
    fn articles_and_capitals_follow_the_new_word() {
        assert!(all("It is a hard task.").is_empty()); // "hard" has two senses, so it is in no rule
        assert!(all("A whole pie.").contains(&"An entire pie.".to_owned()));
        assert!(all("Usually, an entire pie.").contains(&"Normally, a whole pie.".to_owned()));
    }

    #[test]
    fn a_phrase_that_needs_a_noun_is_left_alone_without_one() {
        for text in [
            "How many does Will have left?",
            "How many of them?",
            "How many more?",
            "Then how many?",
            "Is it enough to win?",
        ] {
            assert_eq!(all(text), [""; 0], "{text}");
        }
        assert_eq!(all("How many pens does Will have?")[0], "What number of pens does Will have?");
    }

    #[test]
    fn names_quotations_and_formulas_are_left_alone() {
        for text in [
            "Big Ben and the Large Hadron Collider",
            "the mark “big shop” and \"a quick fix\" or 'a big deal'",
            r"$big + small$ and $$ x \big| large $$ and \small{big} and \(big\)",
            "big-endian big_number big2 big(x) x = big",
            "he sang a big yellow taxi", // without capitals, a title cannot be told from other words
            "Vitamin A whole",
        ] {
            assert_eq!(all(text), [""; 0], "{text}");
        }
        assert!(all("It costs $5 for a big one, and $2 more.")[0].contains("$5 for a large one, and $2"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn numbers_names_and_negation_survive(
            text in "((If|a|an|big|buys|not|never|isn't|3\\.50|two|Big Sur|in total|how many|é|\\$x\\$)[,.?]? ){0,14}",
            noise in "\\PC{0,30}",
            strength in 0..=100_u32,
            seed: u32,
        ) {
            paraphrase(&format!("{noise} {text}{noise}"), strength, seed);
            let reworded = paraphrase(&text, strength, seed).unwrap_or(text.clone()).to_lowercase();
            for kept in ["not", "never", "isn't", "3.50", "two", "big sur", "$x$"] {
                prop_assert_eq!(reworded.matches(kept).count(), text.to_lowercase().matches(kept).count());
            }
        }
    }
}
