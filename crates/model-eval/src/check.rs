//! Faults of a benchmark that need no model to find.

use std::collections::{BTreeSet, HashMap};

use goodhart_benchmark::Item;
use goodhart_benchmark::filter::key;
use serde::{Deserialize, Serialize};

/// Two questions with this much of their words in common are near repeats.
pub const NEAR: f64 = 0.8;
/// How many earlier items are tried for each of an item's rarest words.
const CANDIDATES: usize = 50;
/// In standard errors. It allows for picking the commonest of several letters.
const UNLIKELY: f64 = 2.6;

/// How often a blind rule is right, and how often chance would make it so.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Trick {
    pub items: usize,
    pub right: f64,
    pub expected: f64,
    variance: f64,
}

impl Trick {
    fn add(&mut self, right: f64, chance: f64) {
        self.items += 1;
        (self.right, self.expected) = (self.right + right, self.expected + chance);
        self.variance += chance * (1.0 - chance);
    }

    pub fn works(&self) -> bool {
        self.right - 0.5 - self.expected > UNLIKELY * self.variance.sqrt()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Checks {
    /// Each item that is an earlier one again, and that one, by their places.
    pub repeats: Vec<[usize; 2]>,
    pub near_repeats: Vec<[usize; 2]>,
    /// Always answering each letter.
    pub letters: Vec<Trick>,
    /// Always taking the longest choice.
    pub longest: Trick,
    /// Among items with an answer and no choices: the commonest answer, how many have it, and how many there are.
    pub commonest: Option<(String, [usize; 2])>,
}

impl Checks {
    pub fn new(items: &[Item]) -> Self {
        let mut checks = Self::default();
        checks.find_repeats(items);
        let chosen = |item: &'_ Item| item.choices.iter().position(|choice| *choice == item.answer);
        checks.letters =
            vec![
                Trick::default();
                items.iter().filter(|it| chosen(it).is_some()).map(|it| it.choices.len()).max().unwrap_or(0)
            ];
        for (item, right) in items.iter().filter_map(|item| Some((item, chosen(item)?))) {
            let (lengths, chance): (Vec<_>, _) =
                (item.choices.iter().map(|it| it.chars().count()).collect(), 1.0 / item.choices.len() as f64);
            for (place, trick) in checks.letters.iter_mut().enumerate() {
                trick.add((place == right).into(), if place < lengths.len() { chance } else { 0.0 });
            }
            let is_longest = lengths.iter().all(|&length| length <= lengths[right]);
            let sharing = lengths.iter().filter(|&&length| length == lengths[right]).count();
            checks.longest.add(f64::from(is_longest) / sharing as f64, chance);
        }
        let mut counts = HashMap::<_, usize>::new();
        items
            .iter()
            .filter(|it| it.choices.is_empty() && !it.answer.is_empty())
            .for_each(|it| *counts.entry(it.answer.to_lowercase()).or_default() += 1);
        let all = counts.values().sum();
        checks.commonest = counts
            .into_iter()
            .max_by(|a, b| (a.1, &b.0).cmp(&(b.1, &a.0)))
            .map(|(answer, count)| (answer, [count, all]));
        checks
    }

    /// A question under another passage is another item. Two sets that overlap enough must share one of their rarest words.
    fn find_repeats(&mut self, items: &[Item]) {
        let (mut numbers, mut counts) = (HashMap::new(), Vec::<u32>::new());
        let mut words = |item: &Item| -> BTreeSet<usize> {
            let texts = [&item.question].into_iter().chain(&item.choices);
            let words =
                texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric())).filter(|word| !word.is_empty());
            let numbered = words.map(|word| {
                let next = numbers.len();
                *numbers.entry(word.to_lowercase()).or_insert(next)
            });
            let set: BTreeSet<_> = numbered.collect();
            counts.resize(numbers.len(), 0);
            set.iter().for_each(|&word| counts[word] += 1);
            set
        };
        let sets: Vec<_> = items.iter().map(&mut words).collect();
        let (mut firsts, mut passages, mut index) = (HashMap::new(), HashMap::new(), HashMap::<_, Vec<usize>>::new());
        for (place, (item, ours)) in items.iter().zip(&sets).enumerate() {
            let passage = *passages.entry(key(&item.passage)).or_insert(place);
            let choices: BTreeSet<_> = item.choices.iter().map(|choice| key(choice)).collect();
            let first = *firsts.entry((passage, key(&item.question), choices)).or_insert(place);
            if first < place {
                self.repeats.push([place, first]);
                continue;
            }
            let mut rarest: Vec<_> = ours.iter().copied().collect();
            rarest.sort_by_key(|&word| (counts[word], word));
            rarest.truncate(ours.len() + 1 - (NEAR * ours.len() as f64 - 1e-9).ceil() as usize);
            let is_near = |other: &&usize| {
                let shared = ours.intersection(&sets[**other]).count();
                shared as f64 >= NEAR * (ours.len() + sets[**other].len() - shared) as f64 - 1e-9
            };
            let mut earlier = rarest
                .iter()
                .filter_map(|&word| index.get(&(passage, word)))
                .flat_map(|it| it.iter().rev().take(CANDIDATES));
            self.near_repeats.extend(earlier.find(is_near).map(|&other| [place, other]));
            rarest.into_iter().for_each(|word| index.entry((passage, word)).or_default().push(place));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Entry, Suite};

    #[test]
    fn repeats_and_near_repeats_are_told_apart() {
        let long = "who built the old stone mill by the river at Tarn in";
        let questions = [&format!("{long} 1820?"), "Why?", &format!("{long} 1830?"), " why", "How?", "Why?"];
        let mut items = questions.map(|question| Item::new(question, &[], "x"));
        items[5].passage = "Another story.".into();
        let checks = Checks::new(&items);
        assert_eq!(
            (checks.repeats, checks.near_repeats, checks.commonest),
            (vec![[3, 1]], vec![[2, 0]], Some(("x".into(), [6, 6])))
        );
    }

    #[test]
    fn a_lopsided_key_and_a_long_right_choice_are_found_and_a_fair_set_is_not_accused() {
        let tricks = |checks: Checks| (checks.letters.iter().position(Trick::works), checks.longest.works());
        let item = |choices| {
            (0..12).map(move |n| Entry::typed([&n.to_string(), choices, "B", ""]).unwrap().item()).collect::<Vec<_>>()
        };
        assert_eq!(tricks(Checks::new(&item("a\nbbb\nc"))), (Some(1), true));
        assert_eq!(tricks(Checks::new(&item("x\ny\nz"))), (Some(1), false));
        assert_eq!(tricks(Checks::new(&Suite::example().plain_items())), (None, false));
    }
}
