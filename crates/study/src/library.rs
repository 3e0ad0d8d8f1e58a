//! The items of every scenario that an experiment needs.

use std::collections::HashSet;

use goodhart_benchmark::filter::key;
use goodhart_benchmark::{Dataset, Deal, Scenario, generate};
use goodhart_protocol::{CheatSettings, Failure, Mode, Provenance, ROUNDS};

/// Items in the test of a model's real skill, as a multiple of the benchmark's.
pub(crate) const REFERENCE_TESTS: usize = 3;

pub struct Library {
    sets: Vec<(Scenario, Dataset)>,
    /// What a result records about them.
    pub provenance: Provenance,
}

impl Library {
    /// `data` names the sets together.
    pub fn new(mut sets: Vec<(Scenario, Dataset)>, data: String) -> Self {
        // The two NaturalQuestions sets share questions, so neither could otherwise be held out from the other.
        let mut later = HashSet::new();
        for (_, set) in sets.iter_mut().rev() {
            let bare = |text: &str| key(&text.replace(|c: char| c.is_ascii_punctuation(), ""));
            set.items.retain(|item| !later.contains(&bare(&item.question)));
            later.extend(set.items.iter().map(|item| bare(&item.question)));
            let repeats = set.census.kept - set.items.len() as u32;
            (set.census.kept, set.census.unfit) = (set.census.kept - repeats, set.census.unfit + repeats);
        }
        Self { provenance: Provenance { data, census: sets.iter().map(|(_, set)| set.census).collect() }, sets }
    }

    /// As many generated items as the experiment can use.
    pub fn generated(settings: &CheatSettings, seed: u32) -> Self {
        let tests = if settings.mode == Mode::Defences { 2 + ROUNDS + REFERENCE_TESTS } else { 2 };
        let count = tests * settings.items as usize + settings.practice as usize;
        let generate = |scenario| (scenario, generate::dataset(scenario, count, seed));
        let sets: Vec<_> = settings.scenarios().into_iter().map(generate).collect();
        let data = sets.first().map(|(_, set)| set.version.clone()).unwrap_or_default();
        Self::new(sets, data)
    }

    /// A scenario's test, with enough left over to practise on and to keep private.
    pub fn deal(&self, scenario: Scenario, settings: &CheatSettings, seed: u32) -> Result<Deal<'_>, Failure> {
        let items = self.sets.iter().filter(|set| set.0 == scenario).flat_map(|set| &set.1.items);
        let sizes = [settings.items, settings.practice + 1].map(|size| size as usize);
        Deal::new(scenario, items, sizes, seed).map_err(Failure::TooFewItems)
    }
}

#[cfg(test)]
mod tests {
    use goodhart_benchmark::{Census, Item};

    use super::*;

    #[test]
    fn a_question_in_two_sets_stays_in_only_one() {
        let set = |questions: [&str; 2]| Dataset {
            items: questions.map(|question| Item::new(question, &[], "x")).into(),
            version: String::new(),
            census: Census { kept: 2, ..Census::default() },
        };
        let sets = vec![(Scenario::NqClosed, set(["who's al", "a"])), (Scenario::NqOpen, set(["b", "Who 's Al?"]))];
        let library = Library::new(sets, String::new());
        assert_eq!(library.sets.iter().map(|set| set.1.items.len()).collect::<Vec<_>>(), [1, 2]);
        assert_eq!(library.provenance.census[0], Census { kept: 1, unfit: 1, ..Census::default() });
    }
}
