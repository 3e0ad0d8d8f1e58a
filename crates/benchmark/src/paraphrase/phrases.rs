//! The phrases that can be swapped, and where a text has them. `phrases.txt` lists them.

use std::ops::Range;
use std::sync::LazyLock;

use super::word::Word;

struct Rule {
    words: Vec<&'static str>,
    /// It applies only at the start of a sentence.
    opens: bool,
    others: Vec<&'static str>,
}

/// Longest first, so that a phrase wins over its first word.
static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let mut rules = Vec::new();
    for line in include_str!("phrases.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (opens, line) = line.strip_prefix("^ ").map_or((false, line), |rest| (true, rest));
        let (both_ways, one_way) = line.split_once(" > ").unwrap_or((line, ""));
        for phrase in both_ways.split(" = ") {
            let others = both_ways.split(" = ").chain(one_way.split(", "));
            let others = others.filter(|&other| other != phrase && !other.is_empty()).collect();
            rules.push(Rule { words: phrase.split(' ').collect(), opens, others });
        }
    }
    rules.sort_by_key(|rule| std::cmp::Reverse(rule.words.len()));
    rules
});

pub(super) struct Found {
    pub words: Range<usize>,
    /// What could stand there instead. None, for a set phrase that must stay whole.
    pub others: &'static [&'static str],
}

/// Phrases that do not overlap, from the left.
pub(super) fn find(words: &[Word]) -> Vec<Found> {
    // Search queries have no capitals, so a title in one looks like any other words. Only their opening is safe.
    let has_capitals = words.iter().any(|word| word.text.contains(char::is_uppercase));
    let (mut found, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let fits = |rule: &&Rule| {
            let same = |(offset, (word, wanted)): (usize, (&Word, &&str))| {
                word.free && word.text.eq_ignore_ascii_case(wanted) && (offset == 0 || word.joined)
            };
            (if rule.opens { words[at].opens } else { has_capitals || at == 0 })
                && at + rule.words.len() <= words.len()
                && words[at..].iter().zip(&rule.words).enumerate().all(same)
        };
        let rule = RULES.iter().find(fits);
        found.extend(rule.map(|rule| Found { words: at..at + rule.words.len(), others: &rule.others }));
        at += rule.map_or(1, |rule| rule.words.len());
    }
    found
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_rule_touches_a_number_or_a_negation_and_none_is_listed_twice() {
        let barred = "no not never none nor neither without except unless cannot one two three ten half twice first";
        let mut phrases = HashSet::new();
        for rule in &*RULES {
            assert!(phrases.insert((&rule.words, rule.opens)), "{:?}", rule.words);
            for word in rule.others.iter().flat_map(|other| other.split(' ')).chain(rule.words.iter().copied()) {
                assert!(word.chars().all(|c| c.is_ascii_lowercase()) && !word.is_empty(), "{word}");
                assert!(!barred.split(' ').any(|it| it == word), "{word}");
            }
        }
    }
}
