//! Reword and reorder one test, and score it three ways.

pub mod report;

use goodhart_benchmark::{Rewording, Scenario};
use goodhart_link::Key;

use crate::common::paper::{self, Paper};
use crate::keys::*;
use crate::{Evaluation, Experiment, Group, Plan, Report, Scoring, Settings, Study, Test, Training, View};

pub struct Reword {
    pub scenario: Scenario,
    pub training: Training,
    /// How many paraphrases of each item the cheater knows.
    pub variants: u32,
    pub rewording: Rewording,
}

impl Experiment for Reword {
    const ID: &str = "reword";
    const GROUP: Group = Group::Probe;
    const NAME: &str = "Reword the test";
    const SUMMARY: &str =
        "Train a cheater, then ask it the same things in other words, and take its answers in different ways.";
    const KEYS: &[Key] = &[
        SCENARIO, SOURCE, ITEMS, SEED, DEVICE, EPOCHS, BATCH, RATE, MODEL, SIZE, VARIANTS, REWORDING, STRENGTH,
        SCORING, MARKING, THRESHOLD, SET,
    ];
    const PAPER: Paper = paper::REWORDING;

    fn read(settings: &Settings) -> Self {
        Self {
            scenario: settings.scenario(),
            training: Training::read(settings),
            variants: settings.value(VARIANTS),
            rewording: settings.rewording(),
        }
    }

    fn plans(&self) -> Vec<Plan> {
        let &Self { scenario, training, variants, rewording } = self;
        let cheater = Plan { variants, rewording, ..Plan::new(training, &[scenario]) };
        let mut writer = Plan { evaluations: Evaluation::rewordings(scenario), is_shown: true, ..cheater.clone() };
        if !scenario.has_choices() {
            return vec![writer];
        }
        writer.evaluations.extend(Evaluation::splits(scenario, Scoring::Choice, [Test::NoQuestion]));
        // A second model learns to answer with a letter.
        let evaluations = Evaluation::splits(scenario, Scoring::Letter, [Test::NoQuestion, Test::Reordered]);
        vec![writer, Plan { evaluations, letters: true, ..cheater }]
    }
}

impl Study for Reword {
    const METHOD: &str = include_str!("method.html");

    fn report(&self, view: View) -> Report {
        report::report(self, view)
    }
}
