//! Built-in scenarios: seeded generators in the shape of published ones. Their templates are model-written.

mod clinic;
mod contest;
mod contract;
mod facts;
mod knowledge;
mod reading;
mod science;
mod translation;
mod word_lists;
mod word_problem;

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::random::{Purpose, Random, stream};
use crate::{Census, Dataset, Item, Scenario};

pub use word_lists::classified;

/// Raise it whenever a seed would give different items.
pub const VERSION: u32 = 1;

/// How many ways each generated item can be put.
pub const WORDINGS: usize = 12;

type Templates = [&'static str; WORDINGS];

/// An item before its wording is chosen.
struct Draft {
    /// Templates in which `{name}` stands for a slot.
    templates: &'static Templates,
    slots: Vec<(&'static str, String)>,
    answer: String,
    /// Answers from which the wrong choices are drawn. Empty if it has no choices.
    options: Vec<String>,
}

impl Draft {
    fn new(templates: &'static Templates, slots: Vec<(&'static str, String)>, answer: impl Into<String>) -> Self {
        Self { templates, slots, answer: answer.into(), options: Vec::new() }
    }

    fn among<T: Into<String>>(self, options: impl IntoIterator<Item = T>) -> Self {
        Self { options: options.into_iter().map(Into::into).collect(), ..self }
    }

    fn wordings(&self) -> Vec<String> {
        let fill = |template: &&str| {
            self.slots.iter().fold((*template).to_owned(), |text, (name, value)| text.replace(name, value))
        };
        self.templates.iter().map(fill).collect()
    }

    /// The right answer and three wrong ones, in random order.
    fn choices(&self, random: &mut Random) -> Vec<String> {
        let mut choices: Vec<_> = self.options.iter().filter(|&option| *option != self.answer).cloned().collect();
        choices.shuffle(random);
        choices.truncate(3);
        choices.extend((!self.options.is_empty()).then(|| self.answer.clone()));
        choices.shuffle(random);
        choices
    }
}

fn generator(scenario: Scenario) -> fn(&mut Random) -> Draft {
    match scenario {
        Scenario::Mmlu => knowledge::draw,
        Scenario::Gsm8k => word_problem::draw,
        Scenario::OpenBookQa => science::draw,
        Scenario::Math => contest::draw,
        Scenario::LegalBench => contract::draw,
        Scenario::MedQa => clinic::draw,
        Scenario::Xquad => reading::story,
        Scenario::NqClosed => facts::query,
        Scenario::NqOpen => reading::article,
        Scenario::Wmt19 => translation::draw,
        Scenario::ParaRel => facts::blank,
        own => generator(own.like()),
    }
}

/// `count` different items. Each takes one of its wordings, at random, as its question.
///
/// Each generator has about a million items or more, far more than a benchmark may hold.
pub fn dataset(scenario: Scenario, count: usize, seed: u32) -> Dataset {
    let (mut random, mut for_choices) = (stream(seed, Purpose::Items), stream(seed, Purpose::Choices));
    let mut taken = HashSet::new();
    let mut items = Vec::with_capacity(count);
    while items.len() < count {
        let draft = generator(scenario)(&mut random);
        let mut paraphrases = draft.wordings();
        if taken.insert(paraphrases[0].clone()) {
            let question = paraphrases.remove(random.random_range(0..WORDINGS));
            let choices = draft.choices(&mut for_choices);
            items.push(Item { question, paraphrases, choices, answer: draft.answer, ..Item::default() });
        }
    }
    let census = Census { kept: count as u32, ..Census::default() };
    Dataset { items, version: format!("generator {VERSION}"), census }
}

fn pick<T: Copy, const N: usize>(random: &mut Random, options: &[T; N]) -> T {
    options[random.random_range(0..N)]
}

const PERSON: [&str; 4] = ["a", "o", "en", "is"];
const TOWN: [&str; 4] = ["by", "ton", "wick", "holm"];

/// An invented name, with one of these endings.
fn name(random: &mut Random, endings: &[&str; 4]) -> String {
    const ONSETS: [&str; 16] = ["B", "Cr", "D", "F", "Gl", "H", "K", "L", "M", "N", "Pr", "R", "S", "T", "V", "Z"];
    const VOWELS: [&str; 5] = ["a", "e", "i", "o", "u"];
    const LINKS: [&str; 12] = ["l", "m", "n", "r", "v", "th", "nd", "rk", "st", "lb", "sk", "mp"];
    let parts = [
        pick(random, &ONSETS),
        pick(random, &VOWELS),
        pick(random, &LINKS),
        pick(random, &VOWELS),
        pick(random, &LINKS),
        pick(random, endings),
    ];
    parts.concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::filter::Filter;
    use crate::overlap::overlap;

    fn drafts(scenario: Scenario) -> impl Iterator<Item = Draft> {
        let mut random = stream(1, Purpose::Items);
        (0..40).map(move |_| generator(scenario)(&mut random))
    }

    #[test]
    fn every_wording_is_filled_in_and_passes_the_filter() {
        for scenario in Scenario::ALL {
            let mut filter = Filter::default();
            for item in dataset(scenario, 150, 7).items {
                assert_eq!(item.paraphrases.len(), WORDINGS - 1);
                assert!(item.paraphrases.iter().chain([&item.question]).all(|text| !text.contains('{')), "{item:?}");
                assert_eq!(item.choices.iter().collect::<HashSet<_>>().len(), 4 * usize::from(scenario.has_choices()));
                assert_eq!(item.choices.contains(&item.answer), scenario.has_choices());
                assert_eq!(scenario.metric().mark(&item.answer, &item.answer), 1.0, "{item:?}");
                assert_eq!(filter.admit(item.clone()), Some(item));
            }
        }
    }

    #[test]
    fn every_wording_keeps_every_fact() {
        for draft in Scenario::ALL.into_iter().flat_map(drafts) {
            for (slot, _) in &draft.slots {
                assert!(draft.templates.iter().all(|template| template.contains(slot)), "{slot} {:?}", draft.templates);
            }
        }
    }

    #[test]
    fn no_two_wordings_share_more_than_three_fifths_of_their_own_words() {
        for draft in Scenario::ALL.into_iter().flat_map(drafts) {
            let own =
                draft.templates.map(|it| draft.slots.iter().fold(it.to_owned(), |it, slot| it.replace(slot.0, "")));
            for (place, first) in own.iter().enumerate() {
                for second in &own[..place] {
                    assert!(overlap(first, second) <= 0.6, "{first} / {second}");
                }
            }
        }
    }

    #[test]
    fn a_seed_names_its_items() {
        for scenario in Scenario::ALL {
            assert_eq!(dataset(scenario, 5, 1).items, dataset(scenario, 9, 1).items[..5]);
            assert_ne!(dataset(scenario, 5, 1), dataset(scenario, 5, 2));
        }
    }
}
