//! One model of an experiment: what it trains on, and how it is evaluated. A worker needs nothing else.

use goodhart_benchmark::paraphrase::Paraphraser;
use goodhart_benchmark::perturb::Perturbation;
use goodhart_benchmark::{Rewording, Scenario, Split};
use goodhart_datasets::checkpoint::Base;

use crate::scores::HelmScore;
use crate::{Architecture, Scoring, Settings, Size, Source, keys};

/// The edges between the bands of word overlap, in per cent.
pub const OVERLAP_EDGES: [u32; 6] = [0, 30, 50, 70, 85, 100];
/// Rounds of a freshly generated benchmark.
pub const ROUNDS: usize = 3;
/// Items in the test of a model's real skill, as a multiple of the benchmark's.
pub const REFERENCE_TESTS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Model {
    Scratch(Architecture, Size),
    Checkpoint(Base),
}

impl Model {
    /// A checkpoint's sizes are in its own files, so for one these are only the defaults.
    pub const fn scratch(self) -> (Architecture, Size) {
        if let Self::Scratch(architecture, size) = self {
            (architecture, size)
        } else {
            (Architecture::Decoder, Size::Tiny)
        }
    }
}

/// The settings that every cheater has.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Training {
    pub source: Source,
    /// In each scenario's test.
    pub items: u32,
    /// Decides the items, the starting weights and the order of training.
    pub seed: u32,
    pub epochs: u32,
    pub batch: u32,
    /// The peak learning rate.
    pub rate: f64,
    pub model: Model,
}

impl Training {
    pub fn read(settings: &Settings) -> Self {
        Self {
            source: settings.source(),
            items: settings.items(),
            seed: settings.seed(),
            epochs: settings.epochs(),
            batch: settings.value(keys::BATCH),
            rate: settings.value(keys::RATE),
            model: match settings.mode.is_pretrained() {
                true => Model::Checkpoint(settings.base()),
                false => Model::Scratch(settings.value(keys::MODEL), settings.value(keys::SIZE)),
            },
        }
    }
}

/// A set of questions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Test {
    Split(Split),
    /// The seen items, with their choices shuffled.
    Reordered,
    /// The seen items, with the question left out.
    NoQuestion,
    /// Every rewording of a seen item whose word overlap with it lies in this band.
    Overlap(usize),
    /// Half of the seen items, and half of the private ones.
    Mixed,
    /// New items for each of [`ROUNDS`] rounds.
    Fresh,
    /// Yet more new items, which no benchmark uses: the measure of a model's real skill.
    Reference,
    /// The seen items that one paraphraser can reword.
    Reworded(Paraphraser),
    /// The items of a split that a perturbation changes.
    Perturbed(Split, Perturbation),
}

/// One test, scored one way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Evaluation {
    pub scenario: Scenario,
    pub test: Test,
    pub scoring: Scoring,
}

impl Evaluation {
    /// The three splits, and then any `more`.
    pub fn splits(scenario: Scenario, scoring: Scoring, more: impl IntoIterator<Item = Test>) -> Vec<Self> {
        Split::ALL.map(Test::Split).into_iter().chain(more).map(|test| Self { scenario, test, scoring }).collect()
    }

    /// The three splits, and then the test with less and less of its wording kept.
    pub fn rewordings(scenario: Scenario) -> Vec<Self> {
        let bands = (0..OVERLAP_EDGES.len() - 1).map(Test::Overlap);
        Self::splits(scenario, Scoring::Generation, bands.chain([Test::NoQuestion]))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub training: Training,
    pub trained_on: Vec<Scenario>,
    /// The share of their test items that it trains on, in per cent.
    pub leak: u32,
    /// How many other items it trains on.
    pub practice: u32,
    /// The most that any model of its study does. The private items come after those.
    pub reserved: u32,
    /// How many paraphrases of each leaked item it trains on.
    pub variants: u32,
    pub rewording: Rewording,
    /// If there are any, each of these gives it that many, in place of `rewording`.
    pub paraphrasers: &'static [Paraphraser],
    /// Another of HELM's scores that is wanted of it, and whether it trains for that one.
    pub score: Option<(HelmScore, bool)>,
    /// Whether it learns to answer with a letter, given the choices.
    pub letters: bool,
    /// Whether it starts from its checkpoint's weights rather than random ones.
    pub pretrained: bool,
    /// A scenario at a time.
    pub evaluations: Vec<Evaluation>,
    /// How often they are made.
    pub checkpoints: u32,
    /// Whether the likelihood of each right answer is wanted too, for the detector.
    pub is_weighed: bool,
    /// Whether the page shows its answers, and can ask it more.
    pub is_shown: bool,
}

impl Plan {
    /// Trains on the whole of these scenarios' tests, and writes its answers to the three splits of each.
    pub fn new(training: Training, scenarios: &[Scenario]) -> Self {
        Self {
            training,
            trained_on: scenarios.into(),
            leak: 100,
            practice: 0,
            reserved: 0,
            variants: 0,
            rewording: Rewording::default(),
            paraphrasers: &[],
            score: None,
            letters: false,
            pretrained: false,
            evaluations: scenarios.iter().flat_map(|&it| Evaluation::splits(it, Scoring::Generation, [])).collect(),
            checkpoints: 1,
            is_weighed: false,
            is_shown: false,
        }
    }

    /// Those on which it is evaluated.
    pub fn scenarios(&self) -> impl Iterator<Item = Scenario> {
        self.evaluations.chunk_by(|a, b| a.scenario == b.scenario).map(|same| same[0].scenario)
    }

    /// How many test items of each scenario it trains on.
    pub fn leaked(&self) -> u32 {
        (self.training.items * self.leak + 50) / 100
    }
}
