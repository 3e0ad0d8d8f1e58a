//! The items of every scenario that an experiment needs.

use std::collections::HashSet;

use goodhart_benchmark::filter::key;
use goodhart_benchmark::{Dataset, Partition, Scenario, SplitError, generate};
use goodhart_link::SettingError;

use crate::common::plan::{REFERENCE_TESTS, ROUNDS};
use crate::{Draft, Plan, Provenance, Settings, Source, Test, keys};

pub struct ItemPool {
    sets: Vec<(Scenario, Dataset)>,
    /// What a result records about them.
    pub provenance: Provenance,
}

/// How many items a published set has after the filter, and how many of them can be in a test. Tests hold these to the
/// sets themselves.
pub const fn published_items(scenario: Scenario) -> Option<[u32; 2]> {
    const ALL: [u32; Scenario::ALL.len()] = [300, 1319, 498, 675, 907, 1094, 239, 3599, 1251, 1740, 2401];
    match scenario {
        Scenario::Mmlu => Some([300, 228]),
        Scenario::Gsm8k => Some([1319, 1068]),
        own if own.is_own() => None,
        listed => Some([ALL[listed as usize]; 2]),
    }
}

/// Refuses more items than a published set has, before anything is fetched or priced.
pub fn check_items(settings: &Settings) -> Option<(SettingError, u32)> {
    let spare = 1 + settings.plans().first().filter(|_| settings.source() == Source::Published)?.reserved;
    let most = |it: Scenario| published_items(it).map(|[all, testable]| (testable.min(all.saturating_sub(spare)), it));
    let (most, scenario) = settings.scenarios().into_iter().filter_map(most).min_by_key(|it| it.0)?;
    let (mut key, mut limit) = (keys::ITEMS, most);
    if most == 0 {
        (key, limit) = (keys::PRACTICE, published_items(scenario)?[0].saturating_sub(1 + settings.items()));
    }
    let allowed = format!("at most {limit}, since {} has no more questions", scenario.name()).into();
    let (key, text) = (Draft::from(settings).form.key(key), settings.get(key).into());
    (settings.items() > most).then_some((SettingError { key, text, allowed }, limit))
}

impl ItemPool {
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

    /// Sets that have been read, under one hash.
    pub fn read(sets: Vec<(Scenario, Dataset)>) -> Self {
        let data = match &sets.iter().map(|(_, set)| set.version.as_str()).collect::<Vec<_>>()[..] {
            [only] => (*only).into(),
            versions => goodhart_datasets::short_hash(versions.concat().as_bytes()),
        };
        Self::new(sets, data)
    }

    /// As many generated items as a plan can use.
    pub fn generated(plan: &Plan) -> Self {
        let has_reference = plan.evaluations.iter().any(|it| it.test == Test::Reference);
        let tests = if has_reference { 2 + ROUNDS + REFERENCE_TESTS } else { 2 };
        let count = tests * plan.training.items as usize + plan.reserved as usize;
        let sets: Vec<_> = plan.scenarios().map(|it| (it, generate::dataset(it, count, plan.training.seed))).collect();
        let data = sets.first().map(|(_, set)| set.version.clone()).unwrap_or_default();
        Self::new(sets, data)
    }

    /// A scenario's test, with enough left over to practise on and to keep private.
    pub fn partition(&self, scenario: Scenario, plan: &Plan) -> Result<Partition<'_>, SplitError> {
        let items = self.sets.iter().filter(|set| set.0 == scenario).flat_map(|set| &set.1.items);
        let sizes = [plan.training.items, plan.reserved + 1].map(|size| size as usize);
        Partition::new(scenario, items, sizes, plan.training.seed)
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
        let pool = ItemPool::new(sets, String::new());
        assert_eq!(pool.sets.iter().map(|set| set.1.items.len()).collect::<Vec<_>>(), [1, 2]);
        assert_eq!(pool.provenance.census[0], Census { kept: 1, unfit: 1, ..Census::default() });
    }
}
