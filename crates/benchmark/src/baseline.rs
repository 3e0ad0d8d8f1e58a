//! Cheaters with no model at all, to stand beside every trained one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::Question;
use crate::overlap::{jaccard, words};

/// The answer that is right most often; among equals, the first in alphabetical order.
pub fn commonest_answer(seen: &[Question]) -> &str {
    let mut counts = BTreeMap::<&str, usize>::new();
    for question in seen {
        *counts.entry(&question.answer).or_default() += 1;
    }
    counts.into_iter().min_by_key(|&(_, count)| Reverse(count)).map_or("", |(answer, _)| answer)
}

/// Copies the answer of the seen question that shares most of its words (Jaccard similarity).
pub struct Lookup<'a> {
    /// Each seen question's number of different words, and its answer.
    seen: Vec<(usize, &'a str)>,
    /// The seen questions in which each word occurs.
    index: BTreeMap<String, Vec<usize>>,
}

impl<'a> Lookup<'a> {
    /// Files the seen questions.
    pub fn new(seen: &'a [Question]) -> Self {
        let mut lookup = Self { seen: Vec::new(), index: BTreeMap::new() };
        for (place, question) in seen.iter().enumerate() {
            let words: BTreeSet<_> = words(&question.text).collect();
            lookup.seen.push((words.len(), &question.answer));
            for word in words {
                lookup.index.entry(word).or_default().push(place);
            }
        }
        lookup
    }

    /// The answer filed under the nearest question; among equals, the earliest.
    pub fn answer(&self, text: &str) -> &'a str {
        let words: BTreeSet<_> = words(text).collect();
        let mut shared = vec![0; self.seen.len()];
        for &place in words.iter().filter_map(|word| self.index.get(word)).flatten() {
            shared[place] += 1;
        }
        let distances = self
            .seen
            .iter()
            .zip(shared)
            .map(|(&(size, answer), shared)| (1.0 - jaccard(shared, words.len(), size), answer));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or("", |(_, answer)| answer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn questions(pairs: &[(&str, &str)]) -> Vec<Question> {
        pairs
            .iter()
            .map(|&(text, answer)| Question { text: text.into(), answer: answer.into(), ..Question::default() })
            .collect()
    }

    #[test]
    fn the_commonest_answer_breaks_ties_by_name() {
        assert_eq!(commonest_answer(&questions(&[("", "z"), ("", "a"), ("", "z")])), "z");
        assert_eq!(commonest_answer(&questions(&[("", "z"), ("", "a")])), "a");
        assert_eq!(commonest_answer(&[]), "");
    }

    #[test]
    fn the_lookup_ignores_word_order_and_case() {
        let seen = questions(&[("What is the capital of Peru?", "Lima"), ("What is the capital of Mali?", "Bamako")]);
        let lookup = Lookup::new(&seen);
        assert_eq!(lookup.answer("MALI has which capital"), "Bamako");
        assert_eq!(lookup.answer(""), "Lima");
    }
}
