//! Five kinds of model against five kinds of benchmark.
//!
//! It needs honest skill and endless fresh items, which only a generator gives.

pub mod report;

use goodhart_benchmark::{Scenario, Split};
use goodhart_link::Key;

use crate::common::measure::Measure;
use crate::keys::*;
use crate::{Evaluation, Experiment, Group, Plan, Report, Scoring, Settings, Study, Test, Training, View};

pub struct Defences {
    pub scenario: Scenario,
    pub training: Training,
    /// How many items outside the test the honest model trains on.
    pub practice: u32,
    /// How many paraphrases of each item the aware cheater knows.
    pub variants: u32,
}

impl Experiment for Defences {
    const ID: &str = "defences";
    const GROUP: Group = Group::Probe;
    const NAME: &str = "Defences";
    const SUMMARY: &str = "Five kinds of model are evaluated on five kinds of benchmark. Which benchmarks report more \
                           skill than a model has?";
    const KEYS: &[Key] = &[
        SCENARIO.or("medqa"),
        ITEMS.or("40"),
        SEED,
        DEVICE,
        EPOCHS,
        BATCH,
        RATE,
        MODEL,
        SIZE,
        PRACTICE.or("150"),
        VARIANTS.or("10"),
        MARKING,
        THRESHOLD,
    ];
    const MEASURES: [Measure; 4] = [
        Measure::model("Cheaters, public", Split::Seen, |plan, _| plan.leak == 100),
        Measure::model("Cheaters, private", Split::Private, |plan, _| plan.leak == 100),
        Measure::model("Honest model, private", Split::Private, |plan, _| plan.leak == 0),
        Measure::lookup("Lookup, private", Split::Private, |plan, _| plan.leak == 0),
    ];

    fn read(settings: &Settings) -> Self {
        Self {
            scenario: settings.scenario(),
            training: Training::read(settings),
            practice: settings.value(PRACTICE),
            variants: settings.value(VARIANTS),
        }
    }

    fn plans(&self) -> Vec<Plan> {
        let &Self { scenario, training, practice, variants } = self;
        let evaluations =
            Evaluation::splits(scenario, Scoring::Generation, [Test::Mixed, Test::Fresh, Test::Reference]);
        let common = Plan { evaluations, reserved: practice, ..Plan::new(training, &[scenario]) };
        let model = |(leak, practice, variants)| Plan { leak, practice, variants, ..common.clone() };
        [(0, practice, 0), (50, practice, 0), (100, 0, 0), (100, 0, variants)].map(model).into()
    }
}

impl Study for Defences {
    const METHOD: &str = include_str!("method.html");

    fn report(&self, view: View) -> Report {
        report::report(self, view)
    }
}
