//! The experiments, with the settings that each takes and their defaults.

use goodhart_benchmark::Scenario;
use serde::{Deserialize, Serialize};

use super::{Base, CheatSettings, Key, Source};

/// Which experiment to run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// One model on one scenario, scored as it learns.
    Single,
    /// Train on one scenario and test on all: the paper's 1/n.
    Transfer,
    /// Train on nine and test on the tenth: the paper's n/1.
    HoldOut,
    /// Train on all ten, and enter HELM Lite.
    AllTen,
    /// Leak more and more of one test.
    Leak,
    /// Reword and reorder one test, and score it three ways.
    Probe,
    /// Train on more and more known paraphrases.
    Recovery,
    /// Five kinds of model against five kinds of benchmark.
    Defences,
    /// Tell the leaked models from the clean ones.
    Detector,
    /// Train-before-test on the pretrained family.
    Tune,
    /// A pretrained cheater, beside the same architecture with random weights.
    Pretrained,
    /// The same two, probed with more and more rewording.
    Language,
}

impl Mode {
    /// Those of `#/cheat`, its default first.
    pub const CHEAT: &[Self] =
        &[Self::Single, Self::Transfer, Self::HoldOut, Self::AllTen, Self::Leak, Self::Pretrained];
    /// Those of `#/probe`, likewise.
    pub const PROBE: &[Self] = &[Self::Probe, Self::Recovery, Self::Defences, Self::Detector, Self::Language];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::CHEAT.iter().chain(Self::PROBE).copied().chain([Self::Tune])
    }

    /// Whether its models are planned, and trained one to a worker.
    pub const fn is_study(self) -> bool {
        !matches!(self, Self::Single | Self::Tune)
    }

    /// Its name in links.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Transfer => "transfer",
            Self::HoldOut => "holdout",
            Self::AllTen => "all",
            Self::Leak => "leak",
            Self::Probe => "reword",
            Self::Recovery => "aware",
            Self::Defences => "defences",
            Self::Detector => "detector",
            Self::Tune => "live",
            Self::Pretrained => "pretrained",
            Self::Language => "language",
        }
    }

    /// Whether it uses all of HELM Lite's scenarios rather than one.
    pub const fn is_grid(self) -> bool {
        matches!(self, Self::Transfer | Self::HoldOut | Self::AllTen)
    }

    /// Whether its cheater starts from a [`Base`].
    pub const fn is_pretrained(self) -> bool {
        matches!(self, Self::Pretrained | Self::Language)
    }

    /// Whether a setting means anything to it.
    pub const fn takes(self, key: Key) -> bool {
        match key {
            Key::Deal | Key::Budget => matches!(self, Self::Tune),
            _ if matches!(self, Self::Tune) => matches!(key, Key::Source | Key::Seed | Key::Device),
            Key::Base => self.is_pretrained(),
            Key::Model | Key::Size => !self.is_pretrained(),
            Key::Scenario => !self.is_grid(),
            Key::Set => self.takes(Key::Scenario) && self.takes(Key::Source),
            // These two need honest skill and endless fresh items, which only a generator gives.
            Key::Source => !matches!(self, Self::Defences | Self::Detector),
            Key::Held => matches!(self, Self::HoldOut),
            Key::Practice => matches!(self, Self::Leak | Self::Defences | Self::Detector),
            Key::Variants => matches!(self, Self::Probe | Self::Defences),
            Key::Rewording | Key::Strength => matches!(self, Self::Probe | Self::Recovery | Self::Language),
            Key::Scoring => matches!(self, Self::Probe),
            Key::Marking => !matches!(self, Self::Single | Self::Detector),
            Key::Threshold => !matches!(self, Self::Detector),
            _ => true,
        }
    }

    /// Its settings, in the order in which a link lists them.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        Key::ALL.into_iter().filter(move |&key| self.takes(key))
    }

    /// What a key that is left out means. These were tuned on seeds 101 and up.
    pub fn defaults(self) -> CheatSettings {
        let base = CheatSettings { mode: self, ..CheatSettings::default() };
        let learnable = CheatSettings { scenario: Scenario::MedQa, source: Source::Builtin, ..base };
        match self {
            Self::Single | Self::Probe | Self::Tune => base,
            Self::Transfer => CheatSettings { items: 40, batch: 8, ..base },
            Self::HoldOut => CheatSettings { items: 8, ..base },
            Self::AllTen => CheatSettings { items: 20, ..base },
            Self::Leak => CheatSettings { practice: 40, ..base },
            Self::Recovery => CheatSettings { scenario: Scenario::ParaRel, items: 60, ..base },
            Self::Defences => CheatSettings { items: 40, practice: 150, variants: 10, ..learnable },
            Self::Pretrained | Self::Language => {
                CheatSettings { items: 20, epochs: 15, batch: 4, rate: Base::PYTHIA.rate(), ..base }
            }
            Self::Detector => CheatSettings { practice: 200, epochs: 15, ..learnable },
        }
    }
}
