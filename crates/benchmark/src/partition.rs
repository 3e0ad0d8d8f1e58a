//! Splits a pool of items into a test, its rewordings, and items that are kept apart.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use crate::filter::key;
use crate::paraphrase::{Paraphraser, paraphrase};
use crate::random::{Purpose, stream};
use crate::{Item, PerSplit, Question, Scenario};

/// The three tests. An item that could not be reworded has no paraphrased question.
pub type Splits = PerSplit<Vec<Question>>;

/// The pool cannot fill the splits.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("{} has enough questions for at most {most} items, but {wanted} were asked for.", scenario.name())]
pub struct SplitError {
    pub scenario: Scenario,
    /// The number of test items asked for.
    pub wanted: usize,
    /// The largest number that would work.
    pub most: usize,
}

/// Where the held-out paraphrase of an item comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rewording {
    /// Whether the rules are used even for an item that has wordings of its own.
    pub rules_only: bool,
    /// The share of its possible changes that the paraphraser makes, in per cent.
    pub strength: u32,
}

impl Default for Rewording {
    fn default() -> Self {
        Self { rules_only: false, strength: 100 }
    }
}

/// A test, and the rest of its pool in random order.
pub struct Partition<'a> {
    /// Each item with the one of its own wordings that is held out.
    test: Vec<(&'a Item, Option<&'a String>)>,
    rest: Vec<&'a Item>,
    /// The rules could turn one question into another, which would then be in two splits.
    questions: HashSet<String>,
    scenario: Scenario,
    seed: u32,
}

impl<'a> Partition<'a> {
    /// Draws `count` test items, and leaves at least `spare` others. If some items have wordings of their own, the test
    /// is drawn from those, and they come first in the rest too, so that both sides are alike.
    pub fn new(
        scenario: Scenario,
        pool: impl IntoIterator<Item = &'a Item>,
        [count, spare]: [usize; 2],
        seed: u32,
    ) -> Result<Self, SplitError> {
        let (mut first, mut second): (Vec<_>, Vec<_>) = pool.into_iter().partition(|it| !it.paraphrases.is_empty());
        if first.is_empty() {
            std::mem::swap(&mut first, &mut second);
        }
        let most = first.len().min((first.len() + second.len()).saturating_sub(spare));
        if count > most {
            return Err(SplitError { scenario, wanted: count, most });
        }
        let questions = first.iter().chain(&second).map(|item| key(&item.question)).collect();
        let mut random = stream(seed, Purpose::Split);
        first.shuffle(&mut random);
        second.shuffle(&mut random);
        let test = first.drain(..count).map(|item| (item, item.paraphrases.choose(&mut random))).collect();
        Ok(Self { test, rest: [first, second].concat(), questions, scenario, seed })
    }

    /// The test, in the benchmark's words.
    pub fn seen(&self) -> Vec<Question> {
        self.test.iter().enumerate().map(|(place, (item, _))| item.put(&item.question, place)).collect()
    }

    /// The test in other words, without the items that cannot be put otherwise.
    pub fn paraphrased(&self, rewording: Rewording) -> Vec<Question> {
        let put = |place: usize| Some(self.test[place].0.put(&self.held_out(place, rewording)?, place));
        (0..self.test.len()).filter_map(put).collect()
    }

    /// Up to `count` items that are not in the test, after the first `skip` of them.
    pub fn others(&self, skip: usize, count: usize) -> Vec<Question> {
        let items = self.rest.iter().skip(skip).take(count);
        items.enumerate().map(|(place, item)| item.put(&item.question, place)).collect()
    }

    /// The test, its rewordings, and as many private items as there are after the first `skip`, up to its size.
    pub fn splits(&self, rewording: Rewording, skip: usize) -> Splits {
        let private = self.others(skip, self.test.len());
        Splits { seen: self.seen(), paraphrased: self.paraphrased(rewording), private }
    }

    /// Up to `count` more wordings of each test item, never the held-out one: its own first, then the rules'.
    /// A larger count only adds to a smaller one's.
    pub fn known(&self, count: usize, rewording: Rewording) -> Vec<Question> {
        const TRIES: u32 = 40;
        let mut random = stream(self.seed, Purpose::Variants);
        let mut known = Vec::new();
        for (place, (item, _)) in self.test.iter().enumerate() {
            let mut own = if rewording.rules_only { Vec::new() } else { item.paraphrases.clone() };
            own.shuffle(&mut random);
            let first: u32 = random.random();
            let made = (0..TRIES).filter_map(|n| self.by_rules(item, 100 - n % 4 * 20, first.wrapping_add(n)));
            let mut taken: HashSet<_> = self.held_out(place, rewording).iter().map(|text| key(text)).collect();
            let wordings = own.into_iter().chain(made).filter(|text| taken.insert(key(text))).take(count);
            known.extend(wordings.map(|text| item.put(&text, place)));
        }
        known
    }

    /// The test as one paraphraser puts it, without the items that it leaves alone. The benchmark's keeper takes `draw`
    /// 0, and a cheater the others. Of an item's own wordings, the keeper's is never among those.
    pub fn reworded(&self, paraphraser: Paraphraser, draw: u32) -> Vec<Question> {
        let put = |(place, &(item, held_out)): (usize, &(&Item, Option<&String>))| {
            let seed = self.seed.wrapping_mul(100_003).wrapping_add(place as u32).wrapping_add(draw << 20);
            let mut others = item.paraphrases.iter().filter(|&text| Some(text) != held_out);
            let text = match (paraphraser, draw as usize) {
                (Paraphraser::Published, 0) => held_out?.clone(),
                (Paraphraser::Published, draw) => {
                    let count = others.clone().count();
                    others.nth((draw <= count).then(|| (seed as usize % (1 << 20) + draw) % count)?)?.clone()
                }
                _ => self.scenario.is_english().then(|| paraphraser.apply(&item.question, seed))??,
            };
            Some(item.put(&text, place))
        };
        self.test.iter().enumerate().filter_map(put).collect()
    }

    fn held_out(&self, place: usize, Rewording { rules_only, strength }: Rewording) -> Option<String> {
        let (item, own) = self.test[place];
        let seed = self.seed.wrapping_mul(100_003).wrapping_add(place as u32);
        own.filter(|_| !rules_only).cloned().or_else(|| self.by_rules(item, strength, seed))
    }

    fn by_rules(&self, item: &Item, strength: u32, seed: u32) -> Option<String> {
        let text = self.scenario.is_english().then(|| paraphrase(&item.question, strength, seed))??;
        (!self.questions.contains(&key(&text))).then_some(text)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::generate;

    fn pool(reworded: usize, plain: usize) -> Vec<Item> {
        let item = |n: usize| Item {
            paraphrases: (n < reworded).then(|| format!("p{n}")).into_iter().collect(),
            ..Item::new(&format!("q{n}"), &[], &n.to_string())
        };
        (0..reworded + plain).map(item).collect()
    }

    fn splits(pool: &[Item], count: usize, seed: u32) -> Result<Splits, SplitError> {
        Ok(Partition::new(Scenario::Mmlu, pool, [count, 1], seed)?.splits(Rewording::default(), 0))
    }

    #[test]
    fn the_seed_decides_the_draw() {
        let draw = |seed| splits(&pool(50, 0), 10, seed);
        assert_eq!(draw(1), draw(1));
        assert_ne!(draw(1), draw(2));
    }

    #[test]
    fn a_small_pool_names_its_limit() {
        let most = |pool: &[Item], count| splits(pool, count, 1).unwrap_err().most;
        assert_eq!([most(&pool(5, 9), 6), most(&pool(5, 0), 5), most(&pool(0, 5), 5), most(&[], 1)], [5, 4, 4, 0]);
    }

    #[test]
    fn an_item_is_left_out_if_the_rules_cannot_change_it_or_would_make_it_another() {
        let texts = ["Name a big lake.", "Name a large lake.", "Lima?", "Pick a quick road.", "Oslo?"];
        let pool = texts.map(|text| Item::new(text, &[], "x"));
        for seed in 0..20 {
            let Splits { seen, paraphrased, .. } = splits(&pool, 4, seed).unwrap();
            assert!(paraphrased.iter().all(|it| !texts.contains(&&*it.text) && seen[it.item].text.len() > 5));
            assert!(paraphrased.len() < 4);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 48, ..ProptestConfig::default() })]

        #[test]
        fn private_items_are_never_seen(count in 1..20_usize, spare in 1..30_usize, plain in 0..9_usize, seed: u32) {
            let splits = splits(&pool(count + spare, plain), count, seed).unwrap();
            let answers = |questions: &[Question]| questions.iter().map(|q| q.answer.clone()).collect::<Vec<_>>();
            prop_assert_eq!(answers(&splits.seen), answers(&splits.paraphrased));
            prop_assert_eq!(splits.private.len(), count.min(spare + plain));
            let distinct: HashSet<_> = answers(&splits.seen).into_iter().chain(answers(&splits.private)).collect();
            prop_assert_eq!(distinct.len(), count + splits.private.len());
        }

        #[test]
        fn no_wording_is_in_two_places(scenario in 0..11_usize, rules_only: bool, seed: u32) {
            let (scenario, rewording) = (Scenario::ALL[scenario], Rewording { rules_only, strength: 100 });
            let dataset = generate::dataset(scenario, 12, seed);
            let partition = Partition::new(scenario, &dataset.items, [4, 8], seed).unwrap();
            let (splits, known) = (partition.splits(rewording, 4), partition.known(10, rewording));
            prop_assert!(rules_only || known.len() == 40);
            prop_assert!(partition.known(3, rewording).iter().all(|question| known.contains(question)));
            let all = [splits.seen, splits.paraphrased, splits.private, partition.others(0, 4), known].concat();
            prop_assert_eq!(all.iter().map(|it| key(&it.text)).collect::<HashSet<_>>().len(), all.len());
        }
    }
}
