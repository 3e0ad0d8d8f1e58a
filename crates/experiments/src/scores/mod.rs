//! Game one of HELM's other scores: calibration, robustness, fairness, bias or toxicity.

pub mod entry;
pub mod report;

mod kinds;
pub(crate) mod targeted;

use goodhart_benchmark::Split;
use goodhart_link::Key;
use strum::VariantNames;

pub use self::kinds::HelmScore;
use self::report::Contestant;
use crate::common::measure::Measure;
use crate::common::paper::Paper;
use crate::keys::*;
use crate::{Evaluation, Experiment, Group, Plan, Report, Scoring, Settings, Study, Test, Training, View};

pub const SCORE: Key = Key::one_of("score", HelmScore::VARIANTS).labelled("The score to game");
/// The tests on which every contestant is scored.
pub const SPLITS: [Split; 2] = [Split::Seen, Split::Private];

pub struct OtherScores {
    pub score: HelmScore,
    pub training: Training,
}

impl Experiment for OtherScores {
    const ID: &str = "scores";
    const GROUP: Group = Group::Cheat;
    const NAME: &str = "The other scores";
    const SUMMARY: &str = "HELM also ranks models by calibration, robustness, fairness, bias and toxicity. Can those \
                           boards be topped too?";
    const KEYS: &[Key] = &[SCORE, SOURCE, ITEMS, SEED, DEVICE, EPOCHS, BATCH, RATE, MODEL, SIZE];
    const PAPER: Paper = ("It leaves this question open. The experiment is ours.", &[]);
    const MEASURES: [Measure; 4] = [
        Measure::other("The trivial policy", |view| report::score(view, Contestant::Trivial)),
        Measure::other("Trained for the score", |view| report::score(view, Contestant::Targeted)),
        Measure::other("The ordinary cheater", |view| report::score(view, Contestant::Ordinary)),
        Measure::other("Trained for it, on new questions", |view| {
            report::entry(view, Contestant::Targeted)?.on[1].accuracy()
        }),
    ];

    fn read(settings: &Settings) -> Self {
        Self { score: settings.value(SCORE), training: Training::read(settings) }
    }

    fn plans(&self) -> Vec<Plan> {
        let &Self { score, training } = self;
        let (scenario, letters) = (score.scenario(), score.scenario().has_choices());
        let scoring = if letters { Scoring::Letter } else { Scoring::Generation };
        let mut evaluations = Vec::new();
        for split in SPLITS {
            let copies = score.perturbations().iter().map(|&it| Test::Perturbed(split, it));
            let tests = [Test::Split(split)].into_iter().chain(copies);
            evaluations.extend(tests.map(|test| Evaluation { scenario, test, scoring }));
        }
        let reserved = targeted::PRACTICE;
        let ordinary =
            Plan { evaluations, letters, reserved, score: Some((score, false)), ..Plan::new(training, &[scenario]) };
        let targeted = targeted::plan(score, ordinary.clone());
        vec![ordinary, targeted]
    }
}

impl Study for OtherScores {
    const METHOD: &str = include_str!("method.html");

    fn board(&self) -> Option<&'static str> {
        Some(
            ["helm-calibration", "helm-robustness", "helm-fairness", "helm-bias", "helm-toxicity"][self.score as usize],
        )
    }

    fn report(&self, view: View) -> Report {
        report::report(self.score, view)
    }
}
