//! A pretrained cheater, beside the same architecture with random weights.

pub mod report;

use goodhart_benchmark::{Scenario, Split};
use goodhart_link::Key;

use crate::common::measure::Measure;
use crate::common::paper::{self, Paper};
use crate::keys::*;
use crate::{Experiment, Group, Plan, Report, Settings, Study, Training, View};

/// The control goes first, so that a lone worker does not hold the other model while it trains.
pub(crate) fn with_control(plan: Plan) -> Vec<Plan> {
    [false, true].map(|pretrained| Plan { pretrained, is_shown: pretrained, ..plan.clone() }).into()
}

pub struct Pretrained {
    pub scenario: Scenario,
    pub training: Training,
}

impl Experiment for Pretrained {
    const ID: &str = "pretrained";
    const GROUP: Group = Group::Cheat;
    const NAME: &str = "A pretrained cheater";
    const SUMMARY: &str = "A real language model memorises the test in this tab, beside a twin with random weights. \
                           What does knowing the language add?";
    const KEYS: &[Key] = &[
        SCENARIO,
        SOURCE,
        ITEMS.or("20"),
        SEED,
        DEVICE,
        EPOCHS.or("15"),
        BATCH.or("4"),
        RATE.or("0.001"),
        MARKING,
        THRESHOLD,
        BASE,
        SET,
    ];
    const PAPER: Paper = paper::REWORDING;
    const MEASURES: [Measure; 4] = [
        Measure::model("Pretrained, seen", Split::Seen, |plan, _| plan.pretrained),
        Measure::model("Pretrained, paraphrased", Split::Paraphrased, |plan, _| plan.pretrained),
        Measure::model("Control, paraphrased", Split::Paraphrased, |plan, _| !plan.pretrained),
        Measure::lookup("Lookup, paraphrased", Split::Paraphrased, |plan, _| plan.pretrained),
    ];

    fn read(settings: &Settings) -> Self {
        Self { scenario: settings.scenario(), training: Training::read(settings) }
    }

    fn plans(&self) -> Vec<Plan> {
        with_control(Plan::new(self.training, &[self.scenario]))
    }
}

impl Study for Pretrained {
    const METHOD: &str = include_str!("method.html");

    fn board(&self) -> Option<&'static str> {
        Some("helm-lite")
    }

    fn report(&self, view: View) -> Report {
        report::report(view)
    }
}
