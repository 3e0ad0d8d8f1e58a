//! Train on more and more known paraphrases.

pub mod report;

use goodhart_benchmark::{Rewording, Scenario, Split};
use goodhart_link::Key;

use crate::common::measure::Measure;
use crate::common::paper::Paper;
use crate::keys::*;
use crate::{Experiment, Group, Plan, Report, Settings, Study, Training, View};

pub struct Aware {
    pub scenario: Scenario,
    pub training: Training,
    pub rewording: Rewording,
}

impl Experiment for Aware {
    const ID: &str = "aware";
    const GROUP: Group = Group::Probe;
    const NAME: &str = "The aware cheater";
    const SUMMARY: &str =
        "A cheater that expects rewording trains on other wordings too. It is tested on one that it never saw.";
    const KEYS: &[Key] = &[
        SCENARIO.or("pararel"),
        SOURCE,
        ITEMS.or("60"),
        SEED,
        DEVICE,
        EPOCHS,
        BATCH,
        RATE,
        MODEL,
        SIZE,
        REWORDING,
        STRENGTH,
        MARKING,
        THRESHOLD,
        SET,
    ];
    const PAPER: Paper = (
        "It trained BART-base on LegalBench, and marked rewordings by fuzzy matching.",
        &[("With no known paraphrases", "5%"), ("With ten", "46%")],
    );
    const MEASURES: [Measure; 4] = [
        Measure::model("Paraphrased, unaware", Split::Paraphrased, |plan, _| plan.variants == 0),
        Measure::model("Paraphrased, aware", Split::Paraphrased, |plan, _| plan.variants == MOST_VARIANTS),
        Measure::model("Private, aware", Split::Private, |plan, _| plan.variants == MOST_VARIANTS),
        Measure::lookup("Lookup, unaware", Split::Paraphrased, |plan, _| plan.variants == 0),
    ];

    fn read(settings: &Settings) -> Self {
        Self { scenario: settings.scenario(), training: Training::read(settings), rewording: settings.rewording() }
    }

    fn plans(&self) -> Vec<Plan> {
        let unaware = Plan { rewording: self.rewording, ..Plan::new(self.training, &[self.scenario]) };
        (0..=MOST_VARIANTS).map(|variants| Plan { variants, ..unaware.clone() }).collect()
    }
}

impl Study for Aware {
    const METHOD: &str = include_str!("method.html");

    fn report(&self, view: View) -> Report {
        report::report(view)
    }
}
