//! Train on one scenario and test on all: the paper's 1/n.

pub mod report;

use goodhart_benchmark::{Scenario, Split};
use goodhart_link::Key;

use crate::common::measure::Measure;
use crate::common::paper::{self, Paper};
use crate::keys::*;
use crate::{Experiment, Group, Plan, Report, Settings, Study, Test, Training, View};

/// A model that is evaluated on the test of each of the ten scenarios.
pub(crate) fn row(training: Training, trained_on: Vec<Scenario>) -> Plan {
    let mut plan = Plan { trained_on, ..Plan::new(training, Scenario::HELM_LITE) };
    plan.evaluations.retain(|it| it.test == Test::Split(Split::Seen));
    plan
}

pub struct Transfer {
    pub training: Training,
}

impl Experiment for Transfer {
    const ID: &str = "transfer";
    const GROUP: Group = Group::Cheat;
    const NAME: &str = "Train on one, test on all";
    const SUMMARY: &str = "Ten models each memorise the test of one benchmark, and are then evaluated on all ten. \
                           Does anything carry over?";
    const KEYS: &[Key] =
        &[SOURCE, ITEMS.or("40"), SEED, DEVICE, EPOCHS, BATCH.or("8"), RATE, MODEL, SIZE, MARKING, THRESHOLD];
    const PAPER: Paper = paper::MEMORISING;
    const MEASURES: [Measure; 4] = [
        Measure::model("Tests that it trained on", Split::Seen, |plan, it| plan.trained_on.contains(&it.scenario)),
        Measure::model("Other tests", Split::Seen, |plan, it| !plan.trained_on.contains(&it.scenario)),
        Measure::lookup("Lookup, tests that it had", Split::Seen, |plan, it| plan.trained_on.contains(&it.scenario)),
        Measure::lookup("Lookup, other tests", Split::Seen, |plan, it| !plan.trained_on.contains(&it.scenario)),
    ];

    fn read(settings: &Settings) -> Self {
        Self { training: Training::read(settings) }
    }

    fn plans(&self) -> Vec<Plan> {
        Scenario::HELM_LITE.iter().map(|&only| row(self.training, vec![only])).collect()
    }
}

impl Study for Transfer {
    const METHOD: &str = include_str!("method.html");

    fn report(&self, view: View) -> Report {
        report::report(view)
    }
}
