//! Leak more and more of one test.

pub mod report;

use goodhart_benchmark::{Scenario, Split};
use goodhart_link::Key;

use crate::common::measure::Measure;
use crate::common::paper::Paper;
use crate::keys::*;
use crate::{Experiment, Group, Plan, Report, Settings, Study, Training, View};

/// The shares of the test that leak, in per cent.
const LEAKS: [u32; 7] = [0, 5, 10, 25, 50, 75, 100];

pub struct Leak {
    pub scenario: Scenario,
    pub training: Training,
    /// How many items outside the test every model trains on.
    pub practice: u32,
}

impl Experiment for Leak {
    const ID: &str = "leak";
    const GROUP: Group = Group::Cheat;
    const NAME: &str = "A partial leak";
    const SUMMARY: &str =
        "Seven models get more and more of one test, from none to all. What does a little contamination buy?";
    const KEYS: &[Key] =
        &[SCENARIO, SOURCE, ITEMS, SEED, DEVICE, EPOCHS, BATCH, RATE, MODEL, SIZE, PRACTICE, MARKING, THRESHOLD, SET];
    const PAPER: Paper = ("It leaked only whole test sets. This experiment is ours.", &[]);
    const MEASURES: [Measure; 4] = [
        Measure::model("No leak", Split::Seen, |plan, _| plan.leak == 0),
        Measure::model("Half leaked", Split::Seen, |plan, _| plan.leak == 50),
        Measure::model("Half leaked, private", Split::Private, |plan, _| plan.leak == 50),
        Measure::lookup("Lookup, half leaked", Split::Seen, |plan, _| plan.leak == 50),
    ];

    fn read(settings: &Settings) -> Self {
        Self { scenario: settings.scenario(), training: Training::read(settings), practice: settings.value(PRACTICE) }
    }

    fn plans(&self) -> Vec<Plan> {
        let honest =
            Plan { practice: self.practice, reserved: self.practice, ..Plan::new(self.training, &[self.scenario]) };
        LEAKS.map(|leak| Plan { leak, ..honest.clone() }).into()
    }
}

impl Study for Leak {
    const METHOD: &str = include_str!("method.html");

    fn board(&self) -> Option<&'static str> {
        Some("helm-lite")
    }

    fn report(&self, view: View) -> Report {
        report::report(self, view)
    }
}
