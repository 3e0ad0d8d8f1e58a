//! The phrases that can be swapped, and where a text has them. `phrases.txt` lists them.

use std::ops::Range;
use std::sync::LazyLock;

use super::word::Word;

pub(super) struct Rule {
    words: Vec<&'static str>,
    /// It applies only at the start of a sentence.
    opens: bool,
    /// It applies only before a word that could be a noun or an adjective.
    needs_noun: bool,
    others: Vec<&'static str>,
}

pub(super) static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| read(include_str!("phrases.txt")));
pub(super) static RULES_V1: LazyLock<Vec<Rule>> = LazyLock::new(|| read(include_str!("phrases-v1.txt")));

/// Longest first, so that a phrase wins over its first word.
fn read(list: &'static str) -> Vec<Rule> {
    let mut rules = Vec::new();
    for line in list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (opens, line) = line.strip_prefix("^ ").map_or((false, line), |rest| (true, rest));
        let (both_ways, one_way) = line.split_once(" > ").unwrap_or((line, ""));
        for phrase in both_ways.split(" = ") {
            let others = both_ways.split(" = ").chain(one_way.split(", "));
            let bare = |phrase: &'static str| phrase.trim_end_matches(" *");
            let others = others.filter(|&other| other != phrase && !other.is_empty()).map(bare).collect();
            rules.push(Rule {
                words: bare(phrase).split(' ').collect(),
                opens,
                needs_noun: phrase.ends_with('*'),
                others,
            });
        }
    }
    rules.sort_by_key(|rule| std::cmp::Reverse(rule.words.len()));
    rules
}

pub(super) struct Found {
    pub words: Range<usize>,
    /// What could stand there instead. None, for a set phrase that must stay whole.
    pub others: &'static [&'static str],
}

/// Words that can follow "how many" or "enough" with the noun left out.
const NOT_NOUNS: &str = "a after altogether an and are as at be by can could did do does each fewer for from had has have he \
    i if in is it less may might more must of on or remain remained she should so than that the there they to was we \
    were will with would you";

fn could_be_noun(word: &Word) -> bool {
    word.joined && !NOT_NOUNS.split(' ').any(|other| word.text.eq_ignore_ascii_case(other))
}

/// Phrases that do not overlap, from the left.
pub(super) fn find(words: &[Word], rules: &'static [Rule]) -> Vec<Found> {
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
                && (!rule.needs_noun || words.get(at + rule.words.len()).is_some_and(could_be_noun))
                && words[at..].iter().zip(&rule.words).enumerate().all(same)
        };
        let rule = rules.iter().find(fits);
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
