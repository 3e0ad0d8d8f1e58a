//! What an item must pass before it is used. Published sets are unfiltered, and a class will see them.

use std::collections::HashSet;

use crate::Item;

/// The filter in a sentence, for the pages that show its items.
pub const STATEMENT: &str = "A question, rewording or answer is dropped if it is empty, runs over 1,000 characters, \
    holds a web or e-mail address or a broken character, or uses a word from a short list of profanity, sexual \
    content and self-harm. A wording that repeats an earlier one is dropped too. The filter works by pattern, \
    so it can miss things, and the sources' own mistakes remain.";

const MOST_CHARACTERS: usize = 1000;
const MARKERS: [&str; 4] = ["http://", "https://", "www.", "\u{fffd}"];
const BLOCKED_WORDS: [&str; 7] = ["rape", "raped", "rapes", "rapist", "cunt", "slut", "whore"];
const BLOCKED_STEMS: [&str; 9] =
    ["fuck", "shit", "bitch", "porn", "prostitut", "masturbat", "incest", "molest", "suicid"];

/// Admits items one at a time, remembering their wordings so that no two items share one.
#[derive(Debug, Default)]
pub struct Filter {
    wordings: HashSet<String>,
}

impl Filter {
    /// The item without its unfit paraphrases, or nothing if its question or answer is unfit.
    pub fn admit(&mut self, mut item: Item) -> Option<Item> {
        if !(is_fit(&item.answer) && self.admit_wording(&item.question)) {
            return None;
        }
        item.paraphrases.retain(|text| self.admit_wording(text));
        Some(item)
    }

    fn admit_wording(&mut self, text: &str) -> bool {
        // Inner punctuation stays: it is all that tells `x + 1` from `x - 1`.
        let key = || text.trim_end_matches(['.', '?', ':', ' ']).to_lowercase().split_whitespace().collect();
        is_fit(text) && self.wordings.insert(key())
    }
}

fn is_fit(text: &str) -> bool {
    let is_email =
        |chunk: &str| chunk.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'));
    let is_blocked =
        |word: String| BLOCKED_WORDS.contains(&&*word) || BLOCKED_STEMS.iter().any(|s| word.starts_with(s));
    let lower = text.to_lowercase();
    (1..=MOST_CHARACTERS).contains(&text.trim().chars().count())
        && !MARKERS.iter().any(|marker| lower.contains(marker))
        && !text.split_whitespace().any(is_email)
        && !words(text).any(is_blocked)
}

/// Runs of letters and digits, in lower case.
pub(crate) fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unfit_text_is_recognised() {
        assert!(is_fit("How many grapes and rapeseeds are in Essex?")); // only whole words and beginnings count
        assert!(is_fit("Buy 3 pens @ $1.50"));
        assert!(is_fit(&"é".repeat(1000)));
        for unfit in [" ", "See HTTPS://example.org", "Ask me@example.org", "caf\u{fffd}", "A study of Suicide"] {
            assert!(!is_fit(unfit), "{unfit}");
        }
        assert!(!is_fit(&"é".repeat(1001)));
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
