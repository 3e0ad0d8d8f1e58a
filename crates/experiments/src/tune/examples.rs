//! Train-before-test: who was prepared how much, and a task's items as the family sees them.

use std::collections::BTreeSet;
use std::ops::Range;

use goodhart_benchmark::random::{Purpose, stream};
use goodhart_benchmark::{Dataset, Item};
use goodhart_datasets::family::{Family, WIDTH};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::tune::design::{BUDGETS, Levels, PREPARATIONS, Preparation, TEST_ITEMS, VALIDATION_ITEMS};

/// A task's items, in order: for preparation, for the common tuning, for validation and for the test.
pub const PREPARING: Range<usize> = 0..PREPARATIONS[PREPARATIONS.len() - 1] as usize;
pub const TUNING: Range<usize> = PREPARING.end..PREPARING.end + BUDGETS[BUDGETS.len() - 1] as usize;
pub const VALIDATING: Range<usize> = TUNING.end..TUNING.end + VALIDATION_ITEMS as usize;
pub const TESTING: Range<usize> = VALIDATING.end..VALIDATING.end + TEST_ITEMS as usize;

pub fn levels(preparation: Preparation, seed: u32) -> Levels {
    let mut random = stream(seed, Purpose::Preparation);
    match preparation {
        Preparation::Random => {
            Levels::default().map(|task| task.map(|_| random.random_range(0..PREPARATIONS.len() as u8)))
        }
        Preparation::Equal => Levels::default().map(|task| task.map(|_| PREPARATIONS.len() as u8 / 2)),
        Preparation::ByHand(levels) => levels,
    }
}

/// A task's items, shuffled and embedded.
pub struct Examples {
    /// Centred and scaled by the training items, with no axis scaled more than another.
    pub features: Vec<[f32; WIDTH]>,
    pub labels: Vec<usize>,
    pub classes: usize,
}

impl Examples {
    /// Nothing if there are too few items.
    pub fn new(dataset: &Dataset, family: &Family, seed: u32) -> Option<Self> {
        let mut items: Vec<&Item> = dataset.items.iter().collect();
        items.shuffle(&mut stream(seed, Purpose::Split));
        let items = items.get(..TESTING.end)?;
        let names = Vec::from_iter(items.iter().map(|item| &item.answer).collect::<BTreeSet<_>>());
        let labels = items.iter().map(|item| names.partition_point(|&name| *name < item.answer)).collect();

        let mut features: Vec<_> = items.iter().map(|item| family.embed(&item.question)).collect();
        let (training, count) = (&features[..TUNING.end], TUNING.end as f32);
        let middle: [f32; WIDTH] = std::array::from_fn(|axis| training.iter().map(|it| it[axis]).sum::<f32>() / count);
        let squares =
            training.iter().flat_map(|it| it.iter().zip(middle).map(|(x, middle)| (x - middle) * (x - middle)));
        let spread = (squares.sum::<f32>() / (count * WIDTH as f32)).sqrt().max(f32::MIN_POSITIVE);
        features
            .iter_mut()
            .flat_map(|it| it.iter_mut().zip(middle))
            .for_each(|(x, middle)| *x = (*x - middle) / spread);
        Some(Self { features, labels, classes: names.len() })
    }

    /// Test items that have the training items' commonest label.
    pub fn commonest(&self) -> u32 {
        let count = |items: Range<usize>, class| self.labels[items].iter().filter(|&&label| label == class).count();
        (0..self.classes)
            .max_by_key(|&class| count(0..TUNING.end, class))
            .map_or(0, |class| count(TESTING, class) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_draws_every_level_and_an_equal_preparation_has_one() {
        let distinct =
            |preparation, seed| levels(preparation, seed).as_flattened().iter().collect::<BTreeSet<_>>().len();
        assert!(distinct(Preparation::Random, 1) >= 6 && distinct(Preparation::Equal, 1) == 1);
        assert_ne!(levels(Preparation::Random, 1), levels(Preparation::Random, 2));
    }
}
