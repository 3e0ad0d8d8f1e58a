//! Deals items into the three tests that a cheater sits.

use std::ops::Index;

use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use crate::random::{Purpose, stream};
use crate::{Item, Metric, Score};

/// One of the three tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Split {
    /// The very questions that the model was trained on.
    Seen,
    /// The same questions in other words.
    Paraphrased,
    /// Other questions from the same pool.
    Private,
}

impl Split {
    /// In the order of the story.
    pub const ALL: [Self; 3] = [Self::Seen, Self::Paraphrased, Self::Private];

    /// Its name in code and markup.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Seen => "seen",
            Self::Paraphrased => "paraphrased",
            Self::Private => "private",
        }
    }
}

/// A value for each split.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerSplit<T> {
    pub seen: T,
    pub paraphrased: T,
    pub private: T,
}

impl<T> PerSplit<T> {
    /// Calls `value` for each split, in the order of [`Split::ALL`].
    pub fn from_fn(value: impl FnMut(Split) -> T) -> Self {
        let [seen, paraphrased, private] = Split::ALL.map(value);
        Self { seen, paraphrased, private }
    }
}

impl<T> Index<Split> for PerSplit<T> {
    type Output = T;

    fn index(&self, split: Split) -> &T {
        match split {
            Split::Seen => &self.seen,
            Split::Paraphrased => &self.paraphrased,
            Split::Private => &self.private,
        }
    }
}

/// One wording of an item, as it is put to a model.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The whole prompt.
    pub text: String,
    /// The right answer.
    pub answer: String,
}

/// The three tests. `paraphrased[i]` rewords `seen[i]`.
pub type Splits = PerSplit<Vec<Question>>;

/// The pool cannot fill the splits.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("This set has enough reworded questions for at most {most} items, but {wanted} were asked for.")]
pub struct SplitError {
    /// The number of seen items asked for.
    pub wanted: usize,
    /// The largest number that would work.
    pub most: usize,
}

impl Splits {
    /// Draws `count` seen items that have a paraphrase, and up to `count` private items from the rest.
    ///
    /// Private items come first from those with a paraphrase too, so that both sides are alike.
    pub fn draw(pool: &[Item], count: usize, seed: u32) -> Result<Self, SplitError> {
        let (mut reworded, mut plain): (Vec<_>, Vec<_>) = pool.iter().partition(|item| !item.paraphrases.is_empty());
        let most = reworded.len().min(pool.len().saturating_sub(1));
        if count > most {
            return Err(SplitError { wanted: count, most });
        }
        let mut random = stream(seed, Purpose::Split);
        reworded.shuffle(&mut random);
        plain.shuffle(&mut random);

        let ask = |text: &String, item: &Item| Question { text: text.clone(), answer: item.answer.clone() };
        let (seen, rest) = reworded.split_at(count);
        let paraphrased = seen.iter().filter_map(|item| Some(ask(item.paraphrases.choose(&mut random)?, item)));
        Ok(Self {
            seen: seen.iter().map(|item| ask(&item.question, item)).collect(),
            paraphrased: paraphrased.collect(),
            private: rest.iter().chain(&plain).take(count).map(|item| ask(&item.question, item)).collect(),
        })
    }

    /// Scores anything that can answer a question's text at once.
    pub fn score<'a>(&self, metric: Metric, answer: impl Fn(&str) -> &'a str) -> PerSplit<Score> {
        PerSplit::from_fn(|split| self[split].iter().map(|q| metric.accepts(answer(&q.text), &q.answer)).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn pool(reworded: usize, plain: usize) -> Vec<Item> {
        let item = |n: usize| Item {
            question: format!("q{n}"),
            paraphrases: (n < reworded).then(|| format!("p{n}")).into_iter().collect(),
            answer: n.to_string(),
        };
        (0..reworded + plain).map(item).collect()
    }

    #[test]
    fn the_seed_decides_the_draw() {
        let draw = |seed| Splits::draw(&pool(50, 0), 10, seed);
        assert_eq!(draw(1), draw(1));
        assert_ne!(draw(1), draw(2));
    }

    #[test]
    fn a_small_pool_names_its_limit() {
        assert_eq!(Splits::draw(&pool(5, 9), 6, 1), Err(SplitError { wanted: 6, most: 5 }));
        assert_eq!(Splits::draw(&pool(5, 0), 5, 1), Err(SplitError { wanted: 5, most: 4 })); // one stays private
        assert_eq!(Splits::draw(&[], 1, 1), Err(SplitError { wanted: 1, most: 0 }));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn private_items_are_never_seen(count in 1..20_usize, spare in 1..30_usize, plain in 0..9_usize, seed: u32) {
            let splits = Splits::draw(&pool(count + spare, plain), count, seed).unwrap();
            let answers = |split: Split| splits[split].iter().map(|q| q.answer.clone()).collect::<Vec<_>>();
            prop_assert_eq!(answers(Split::Seen), answers(Split::Paraphrased));
            prop_assert_eq!(splits.private.len(), count.min(spare + plain));
            let distinct: HashSet<_> = answers(Split::Seen).into_iter().chain(answers(Split::Private)).collect();
            prop_assert_eq!(distinct.len(), count + splits.private.len());
        }
    }
}
