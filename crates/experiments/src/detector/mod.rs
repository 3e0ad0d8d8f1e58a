//! Tell the leaked models from the clean ones. They need honest skill, which only generated items give.

pub mod report;
pub mod signs;

use goodhart_benchmark::Scenario;
use goodhart_link::Key;

use crate::common::measure::Measure;
use crate::keys::*;
use crate::leak::Leak;
use crate::{Experiment, Group, Plan, Report, Settings, Study, Training, View};

/// The shares of the test that leak to the suspects, in per cent.
pub const SUSPECT_LEAKS: [u32; 3] = [0, 10, 50];
/// Suspects for each of those shares.
pub const SUSPECTS: u32 = 10;

pub struct Detector {
    pub scenario: Scenario,
    pub training: Training,
    /// How many items outside the test the most skilled suspect trains on.
    pub practice: u32,
}

impl Experiment for Detector {
    const ID: &str = "detector";
    const GROUP: Group = Group::Probe;
    const NAME: &str = "Spot the cheater";
    const SUMMARY: &str = "Thirty models of varied skill are trained, some on a part of their test. Can you, or a \
                           detector, tell which?";
    const KEYS: &[Key] = &[
        SCENARIO.or("medqa"),
        ITEMS,
        SEED,
        DEVICE,
        EPOCHS.or("15"),
        BATCH,
        RATE,
        MODEL,
        SIZE,
        PRACTICE.or("200").labelled("Most other training examples"),
    ];
    const MEASURES: [Measure; 4] = Leak::MEASURES;

    fn read(settings: &Settings) -> Self {
        Self { scenario: settings.scenario(), training: Training::read(settings), practice: settings.value(PRACTICE) }
    }

    fn plans(&self) -> Vec<Plan> {
        let suspect = |number: u32| {
            // Each has a test of its own, or one easy test would make every clean model look guilty at once.
            let seed = self.training.seed.wrapping_mul(1000).wrapping_add(number);
            Plan {
                leak: SUSPECT_LEAKS[number as usize % SUSPECT_LEAKS.len()],
                practice: (self.practice * (number / SUSPECT_LEAKS.len() as u32 + 1)).div_ceil(SUSPECTS),
                reserved: self.practice,
                is_weighed: true,
                ..Plan::new(Training { seed, ..self.training }, &[self.scenario])
            }
        };
        (0..SUSPECTS * SUSPECT_LEAKS.len() as u32).map(suspect).collect()
    }
}

impl Study for Detector {
    const METHOD: &str = include_str!("method.html");

    fn report(&self, view: View) -> Report {
        report::report(view)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mode;

    #[test]
    fn a_suspects_honest_skill_says_nothing_of_its_leak() {
        let plans = Mode::Detector.defaults().plans();
        let practice =
            |leak| plans.iter().filter(|plan| plan.leak == leak).map(|plan| plan.practice).collect::<Vec<_>>();
        assert_eq!(SUSPECT_LEAKS.map(practice), [(); 3].map(|()| practice(0)));
        assert!(practice(0).len() == 10 && practice(0).is_sorted_by(|a, b| a < b));
    }
}
