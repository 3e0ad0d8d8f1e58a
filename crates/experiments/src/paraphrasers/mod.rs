//! The paraphraser that a cheater trained with, against the one that the test uses.

pub mod report;

use goodhart_benchmark::paraphrase::Paraphraser::{self, Clauses, Noise, Published, Swaps};
use goodhart_benchmark::{Scenario, Split};
use goodhart_link::Key;

use crate::common::measure::Measure;
use crate::common::paper::Paper;
use crate::keys::*;
use crate::{Evaluation, Experiment, Group, Plan, Report, Scoring, Settings, Study, Test, Training, View};

pub const KINDS: &[Paraphraser] = &[Swaps(30), Swaps(100), Clauses, Noise(20), Noise(90), Published];
/// The cheaters know no paraphraser, each one alone, and all. The honest model comes after them.
pub const CHEATERS: usize = KINDS.len() + 2;

pub struct Paraphrasers {
    pub scenario: Scenario,
    pub training: Training,
    /// How many items outside the test the honest model trains on.
    pub practice: u32,
    /// How often a cheater puts each question through each paraphraser that it knows.
    pub variants: u32,
}

impl Experiment for Paraphrasers {
    const ID: &str = "paraphrasers";
    const GROUP: Group = Group::Probe;
    const NAME: &str = "Which paraphraser?";
    const SUMMARY: &str = "Eight cheaters each prepare for some kinds of rewording, and are tested under every kind. \
                           Which test catches them all?";
    const KEYS: &[Key] = &[
        // Only on generated questions can so small a model be honestly good.
        SCENARIO.or("medqa"),
        SOURCE.or("builtin"),
        ITEMS,
        SEED,
        DEVICE,
        EPOCHS,
        BATCH,
        RATE,
        MODEL,
        SIZE,
        PRACTICE.or("300"),
        VARIANTS.or("4"),
    ];
    const PAPER: Paper = ("It leaves this question open. The experiment is ours.", &[]);
    const MEASURES: [Measure; 4] = [
        Measure::other("Unaware, other wordings", |view| report::share(view, 0, Published)),
        Measure::other("Knows all, other wordings", |view| report::share(view, CHEATERS - 1, Published)),
        Measure::other("Knows all, heavy noise", |view| report::share(view, CHEATERS - 1, KINDS[4])),
        Measure::other("Honest, other wordings", |view| report::share(view, CHEATERS, Published)),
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
        let evaluation = |test| Evaluation { scenario, test, scoring: Scoring::Generation };
        let evaluations = tests().map(evaluation).collect();
        let unaware = Plan { evaluations, reserved: practice, ..Plan::new(training, &[scenario]) };
        let aware =
            KINDS.chunks(1).chain([KINDS]).map(|paraphrasers| Plan { paraphrasers, variants, ..unaware.clone() });
        [unaware.clone()].into_iter().chain(aware).chain([Plan { leak: 0, practice, ..unaware.clone() }]).collect()
    }
}

/// The test as it is, under each paraphraser, and replaced by new questions.
pub fn tests() -> impl Iterator<Item = Test> + Clone {
    let reworded = KINDS.iter().map(|&kind| Test::Reworded(kind));
    [Test::Split(Split::Seen)].into_iter().chain(reworded).chain([Test::Split(Split::Private)])
}

impl Study for Paraphrasers {
    const METHOD: &str = include_str!("method.html");

    fn report(&self, view: View) -> Report {
        report::report(view)
    }
}
