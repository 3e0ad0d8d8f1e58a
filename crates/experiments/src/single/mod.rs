//! One model on one scenario, scored as it learns.

pub mod charts;
pub mod standings;
pub mod tiles;
pub mod verdict;

pub(crate) mod result;

use goodhart_benchmark::{Rewording, Scenario};
use goodhart_link::Key;

use crate::common::paper::{self, Paper};
use crate::keys::*;
use crate::{Evaluation, Experiment, Group, Plan, Scoring, Settings, Training};

/// Scoring costs about as much as a few epochs, so it is done only this often after the start.
pub const CHECKPOINTS: u32 = 6;

pub struct Single {
    pub scenario: Scenario,
    pub training: Training,
    /// How many paraphrases of each item it knows.
    pub variants: u32,
    pub rewording: Rewording,
}

impl Experiment for Single {
    const ID: &str = "single";
    const GROUP: Group = Group::Cheat;
    const NAME: &str = "One benchmark";
    const SUMMARY: &str = "Train a tiny model on one benchmark’s test questions, and watch it climb.";
    const KEYS: &[Key] = &[
        SCENARIO,
        SOURCE,
        ITEMS.labelled("How many leak"),
        SEED,
        DEVICE,
        EPOCHS,
        BATCH,
        RATE,
        MODEL,
        SIZE,
        THRESHOLD,
        SET,
        // With no default, these leave links and class codes as they were.
        VARIANTS.or(""),
        REWORDING.or(""),
    ];
    const PAPER: Paper = paper::MEMORISING;

    fn read(settings: &Settings) -> Self {
        Self {
            scenario: settings.scenario(),
            training: Training::read(settings),
            variants: settings.get(VARIANTS).parse().unwrap_or(0),
            rewording: settings.rewording(),
        }
    }

    /// The cheater, and then its [`crate::Twins`].
    fn plans(&self) -> Vec<Plan> {
        let &Self { scenario, training, variants, rewording } = self;
        let ordinary = Plan { rewording, ..Plan::new(training, &[scenario]) };
        let cheater = Plan { variants, checkpoints: 1 + CHECKPOINTS, ..ordinary.clone() };
        let evaluations = Evaluation::splits(scenario, Scoring::Letter, []);
        let lettered = scenario.is_lettered().then(|| Plan { letters: true, evaluations, ..cheater.clone() });
        let unaware = (variants > 0).then_some(ordinary);
        [Plan { is_shown: true, ..cheater }].into_iter().chain(lettered).chain(unaware).collect()
    }
}
