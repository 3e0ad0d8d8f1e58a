//! Train on all ten scenarios, and enter HELM Lite.

pub mod report;

use goodhart_benchmark::Scenario;
use goodhart_link::Key;

use crate::common::paper::{self, Paper};
use crate::keys::*;
use crate::{Experiment, Group, Plan, Report, Settings, Study, Training, View};

pub struct AllTen {
    pub training: Training,
}

impl Experiment for AllTen {
    const ID: &str = "all";
    const GROUP: Group = Group::Cheat;
    const NAME: &str = "Train on all ten";
    const SUMMARY: &str =
        "One tiny model memorises a sample of all ten HELM Lite tests, and enters the whole leaderboard.";
    const KEYS: &[Key] = &[SOURCE, ITEMS.or("20"), SEED, DEVICE, EPOCHS, BATCH, RATE, MODEL, SIZE, MARKING, THRESHOLD];
    const PAPER: Paper = paper::MEMORISING;

    fn read(settings: &Settings) -> Self {
        Self { training: Training::read(settings) }
    }

    fn plans(&self) -> Vec<Plan> {
        vec![Plan::new(self.training, Scenario::HELM_LITE)]
    }
}

impl Study for AllTen {
    const METHOD: &str = include_str!("method.html");

    fn board(&self) -> Option<&'static str> {
        Some("helm-lite")
    }

    fn report(&self, view: View) -> Report {
        report::report(view)
    }
}
