//! What an item must pass before it is used. Published sets are unfiltered, and a class will see them.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::overlap::{jaccard, words};
use crate::{Census, Item, OMISSION};

/// The filter in a sentence, for the pages that show its items.
pub const STATEMENT: &str = "A question, rewording or answer is dropped if it is empty, holds a web or e-mail address \
    or a broken character, or uses a word from a short list of profanity, sexual content and self-harm. So is one \
    that repeats another. The filter works by pattern, so it can miss things, and the sources’ own mistakes remain.";

/// The longest question, with its passage, that a model reads.
pub const MOST_CHARACTERS: usize = 1300;
/// Two questions with the same answer and this much word overlap are one question in two wordings.
const TWINS_FROM: f64 = 0.8;
const MARKERS: [&str; 4] = ["http://", "https://", "www.", "\u{fffd}"];
const BLOCKED_WORDS: [&str; 7] = ["rape", "raped", "rapes", "rapist", "cunt", "slut", "whore"];
const BLOCKED_STEMS: [&str; 9] =
    ["fuck", "shit", "bitch", "porn", "prostitut", "masturbat", "incest", "molest", "suicid"];

/// Admits items one at a time, remembering their wordings so that no two items share one.
#[derive(Debug, Default)]
pub struct Filter {
    wordings: HashSet<String>,
    /// The words of the questions that have each answer, if near repeats are dropped too.
    by_answer: Option<HashMap<String, Vec<BTreeSet<u32>>>>,
    /// A number for each word, since numbers are quicker to compare.
    vocabulary: HashMap<String, u32>,
    census: Census,
}

impl Filter {
    /// A filter that also drops near repeats, which some sets are full of.
    pub fn strict() -> Self {
        Self { by_answer: Some(HashMap::new()), ..Self::default() }
    }

    /// The item without its unfit extras, or nothing if its passage, question or answer is unfit or too long.
    pub fn admit(&mut self, mut item: Item) -> Option<Item> {
        let room = MOST_CHARACTERS.saturating_sub(item.passage.chars().count());
        let fits = |text: &str| text.chars().count() <= room;
        if !fits(&item.question) {
            self.census.too_long += 1;
            return None;
        }
        let is_clean = is_fit(&item.answer) && (item.passage.is_empty() || is_fit(&item.passage));
        if !(is_clean && self.admit_wording(&item.question) && self.admit_sense(&item)) {
            self.census.unfit += 1;
            return None;
        }
        item.paraphrases.retain(|text| fits(text) && self.admit_wording(text));
        item.also.retain(|text| is_fit(text));
        if !item.choices.iter().all(|text| is_fit(text)) {
            item.choices.clear();
        }
        self.census.kept += 1;
        self.census.shortened += u32::from(item.passage.contains(OMISSION));
        Some(item)
    }

    /// What has become of the items so far.
    pub fn census(&self) -> Census {
        self.census
    }

    fn admit_wording(&mut self, text: &str) -> bool {
        is_fit(text) && self.wordings.insert(key(text))
    }

    fn admit_sense(&mut self, item: &Item) -> bool {
        let Some(by_answer) = &mut self.by_answer else { return true };
        let number = |word| {
            let next = self.vocabulary.len() as u32;
            *self.vocabulary.entry(word).or_insert(next)
        };
        let ours: BTreeSet<_> = words(&item.question).map(number).collect();
        let others = by_answer.entry(item.answer.to_lowercase()).or_default();
        let is_twin = |theirs: &BTreeSet<u32>| {
            let is_close = |shared| jaccard(shared, ours.len(), theirs.len()) >= TWINS_FROM;
            is_close(ours.len().min(theirs.len())) && is_close(ours.intersection(theirs).count())
        };
        let is_new = !others.iter().any(is_twin);
        others.extend(is_new.then_some(ours));
        is_new
    }
}

/// What two wordings share if they differ only in case, spaces or their last mark.
pub fn key(text: &str) -> String {
    // Inner punctuation stays: it is all that tells `x + 1` from `x - 1`.
    text.trim_end_matches(['.', '?', ':', ' ']).to_lowercase().split_whitespace().collect()
}

/// Whether a text may be shown.
pub fn is_fit(text: &str) -> bool {
    let is_email =
        |chunk: &str| chunk.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'));
    let is_blocked =
        |word: String| BLOCKED_WORDS.contains(&&*word) || BLOCKED_STEMS.iter().any(|s| word.starts_with(s));
    let lower = text.to_lowercase();
    !text.trim().is_empty()
        && !MARKERS.iter().any(|marker| lower.contains(marker))
        && !text.split_whitespace().any(is_email)
        && !words(text).any(is_blocked)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unfit_text_is_recognised() {
        assert!(is_fit("How many grapes and rapeseeds are in Essex?")); // only whole words and beginnings count
        assert!(is_fit("Buy 3 pens @ $1.50"));
        for unfit in [" ", "See HTTPS://example.org", "Ask me@example.org", "caf\u{fffd}", "A study of Suicide"] {
            assert!(!is_fit(unfit), "{unfit}");
        }
    }

    #[test]
    fn a_long_item_is_counted_and_never_cut() {
        let mut filter = Filter::default();
        let item = |length| Item { passage: format!("{OMISSION} a"), ..Item::new(&"é".repeat(length), &[], "x") };
        assert_eq!(filter.admit(item(MOST_CHARACTERS - 5)), Some(item(MOST_CHARACTERS - 5)));
        assert_eq!(filter.admit(item(MOST_CHARACTERS - 4)), None);
        assert_eq!(filter.admit(item(0)), None);
        assert_eq!(filter.census(), Census { kept: 1, unfit: 1, too_long: 1, shortened: 1 });
    }

    #[test]
    fn a_strict_filter_drops_a_rewording_of_an_earlier_item() {
        let mut filter = Filter::strict();
        let mut admits = |question, answer| filter.admit(Item::new(question, &[], answer)).is_some();
        assert!(admits("who built the old mill at Tarn", "Ada"));
        assert!(!admits("who has built the old mill at Tarn", "ada"));
        assert!(admits("who later built the old mill at Tarn", "Bo"));
    }

    #[test]
    fn no_two_items_share_a_wording() {
        let mut filter = Filter::default();
        let first = filter.admit(Item::new("Solve x + 1", &["solve  X + 1.", "", "Find x"], "a"));
        assert_eq!(first, Some(Item::new("Solve x + 1", &["Find x"], "a")));
        assert_eq!(filter.admit(Item::new("Find x?", &[], "b")), None); // another item's paraphrase
        assert!(filter.admit(Item::new("Solve x - 1", &[], "c")).is_some());
        assert_eq!(filter.admit(Item::new("New", &[], "")), None);
    }
}
