//! One model on one scenario, scored as it learns.

pub mod charts;
pub mod standings;
pub mod verdict;

pub(crate) mod result;

use goodhart_benchmark::Scenario;
use goodhart_link::Key;

use crate::common::paper::{self, Paper};
use crate::keys::*;
use crate::{Experiment, Group, Plan, Settings, Training};

/// Scoring costs about as much as a few epochs, so it is done only this often after the start.
pub const CHECKPOINTS: u32 = 6;

pub struct Single {
    pub scenario: Scenario,
    pub training: Training,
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
    ];
    const PAPER: Paper = paper::MEMORISING;

    fn read(settings: &Settings) -> Self {
        Self { scenario: settings.scenario(), training: Training::read(settings) }
    }

    fn plans(&self) -> Vec<Plan> {
        vec![Plan { checkpoints: 1 + CHECKPOINTS, is_shown: true, ..Plan::new(self.training, &[self.scenario]) }]
    }
}
