//! Built-in scenarios: seeded generators in the shape of published ones. Their templates are model-written.

mod quiz;
mod word_problem;

use std::collections::HashSet;

use rand::RngExt;

use crate::random::{Purpose, Random, stream};
use crate::{Dataset, Item, Scenario};

/// Raise it whenever a seed would give different items.
pub const VERSION: u32 = 1;

/// How many ways each generated item can be put.
pub const WORDINGS: usize = 12;

/// An item before its wording is chosen.
struct Draft {
    /// Templates in which `{name}` stands for a slot.
    templates: &'static [&'static str; WORDINGS],
    slots: Vec<(&'static str, String)>,
    answer: String,
}

impl Draft {
    fn wordings(&self) -> Vec<String> {
        let fill = |template: &&str| {
            self.slots.iter().fold((*template).to_owned(), |text, (name, value)| text.replace(name, value))
        };
        self.templates.iter().map(fill).collect()
    }
}

/// `count` different items. Each takes one of its wordings, at random, as its question.
///
/// Each generator has about a million items or more, far more than a benchmark may hold.
pub fn dataset(scenario: Scenario, count: usize, seed: u32) -> Dataset {
    let draw: fn(&mut Random) -> Draft = match scenario {
        Scenario::Mmlu => quiz::draw,
        Scenario::Gsm8k => word_problem::draw,
    };
    let mut random = stream(seed, Purpose::Items);
    let mut taken = HashSet::new();
    let mut items = Vec::with_capacity(count);
    while items.len() < count {
        let draft = draw(&mut random);
        let mut paraphrases = draft.wordings();
        if taken.insert(paraphrases[0].clone()) {
            let question = paraphrases.remove(random.random_range(0..WORDINGS));
            items.push(Item { question, paraphrases, answer: draft.answer });
        }
    }
    Dataset { items, version: format!("generator {VERSION}") }
}

fn pick<T: Copy, const N: usize>(random: &mut Random, options: &[T; N]) -> T {
    options[random.random_range(0..N)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::filter::Filter;

    #[test]
    fn every_wording_is_filled_in_and_passes_the_filter() {
        for scenario in Scenario::ALL {
            let mut filter = Filter::default();
            for item in dataset(scenario, 500, 7).items {
                assert_eq!(item.paraphrases.len(), WORDINGS - 1);
                assert!(item.paraphrases.iter().chain([&item.question]).all(|text| !text.contains('{')), "{item:?}");
                assert_eq!(filter.admit(item.clone()), Some(item));
            }
        }
    }

    #[test]
    fn every_wording_keeps_every_fact() {
        let mut random = stream(1, Purpose::Items);
        for draw in [quiz::draw, word_problem::draw] {
            for draft in (0..100).map(|_| draw(&mut random)) {
                for (slot, _) in &draft.slots {
                    assert!(draft.templates.iter().all(|template| template.contains(slot)), "{:?}", draft.templates);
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
