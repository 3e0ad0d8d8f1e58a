//! A pretrained cheater and its control, probed with more and more rewording.

use goodhart_benchmark::{Rewording, Scenario};
use goodhart_link::Key;

use crate::common::measure::Measure;
use crate::common::paper::{self, Paper};
use crate::keys::*;
use crate::pretrained::{self, Pretrained};
use crate::{Evaluation, Experiment, Group, Plan, Report, Settings, Study, Training, View};

pub struct Language {
    pub scenario: Scenario,
    pub training: Training,
    pub rewording: Rewording,
}

impl Experiment for Language {
    const ID: &str = "language";
    const GROUP: Group = Group::Probe;
    const NAME: &str = "Knowing the language";
    const SUMMARY: &str = "Does a cheater that knows English survive rewording? It is probed beside a twin with \
                           random weights, and a lookup with no model.";
    const KEYS: &[Key] = &[
        SCENARIO,
        SOURCE,
        ITEMS.or("20"),
        SEED,
        DEVICE,
        EPOCHS.or("15"),
        BATCH.or("4"),
        RATE.or("0.001"),
        REWORDING,
        STRENGTH,
        MARKING,
        THRESHOLD,
        BASE,
        SET,
    ];
    const PAPER: Paper = paper::REWORDING;
    const MEASURES: [Measure; 4] = Pretrained::MEASURES;

    fn read(settings: &Settings) -> Self {
        Self { scenario: settings.scenario(), training: Training::read(settings), rewording: settings.rewording() }
    }

    fn plans(&self) -> Vec<Plan> {
        let evaluations = Evaluation::rewordings(self.scenario);
        pretrained::with_control(Plan {
            evaluations,
            rewording: self.rewording,
            ..Plan::new(self.training, &[self.scenario])
        })
    }
}

impl Study for Language {
    const METHOD: &str = Pretrained::METHOD;

    fn report(&self, view: View) -> Report {
        pretrained::report::against_rewording(view)
    }
}
