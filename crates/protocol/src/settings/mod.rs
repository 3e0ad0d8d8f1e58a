//! The settings of the experiments that train. With the data and the engine, they decide a result.

mod base;
mod draft;
mod key;
mod mode;
mod model;
mod view;

pub use base::{Base, Repository};
pub use draft::{Draft, SettingError, quote};
use goodhart_benchmark::{Marking, Rewording, Scenario, Threshold};
pub use key::{Key, MOST_VARIANTS};
pub use mode::Mode;
pub use model::{Architecture, Size};
use serde::{Deserialize, Serialize};
pub use view::{Rule, Scoring};

use crate::tune::{BUDGETS, Preparation};

/// Where the items come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// The benchmark's own items, from the catalogue.
    Published,
    /// The generated counterpart, which needs no download.
    Builtin,
    /// A benchmark that this browser keeps. It goes with [`Scenario::OWN`], and with no other scenario.
    Own,
}

impl Source {
    /// Those of a listed scenario, in the order offered.
    pub const ALL: [Self; 2] = [Self::Published, Self::Builtin];

    /// Its name in links.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Published => "published",
            Self::Builtin => "builtin",
            Self::Own => "own",
        }
    }
}

/// What does the arithmetic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    Cpu,
    WebGpu,
}

impl Device {
    /// Its name in links.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Cpu => "cpu",
            Self::WebGpu => "webgpu",
        }
    }

    /// Its name in a sentence.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cpu => "the CPU",
            Self::WebGpu => "WebGPU",
        }
    }
}

/// The device that the visitor asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeviceChoice {
    /// WebGPU on a hardware adapter, otherwise the CPU.
    Auto,
    /// This one, as long as it works.
    Prefer(Device),
}

impl DeviceChoice {
    /// Every choice, in the order offered.
    pub const ALL: [Self; 3] = [Self::Auto, Self::Prefer(Device::Cpu), Self::Prefer(Device::WebGpu)];

    /// Its name in links.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Prefer(device) => device.id(),
        }
    }
}

/// Some of HELM Lite's scenarios, a bit for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeldOut(u16);

impl HeldOut {
    pub const ALL: Self = Self((1 << Scenario::HELM_LITE.len()) - 1);

    pub fn scenarios(self) -> impl Iterator<Item = Scenario> {
        Scenario::HELM_LITE.iter().copied().filter(move |&scenario| self.0 >> scenario as u16 & 1 == 1)
    }
}

impl FromIterator<Scenario> for HeldOut {
    fn from_iter<I: IntoIterator<Item = Scenario>>(scenarios: I) -> Self {
        Self(scenarios.into_iter().fold(0, |bits, scenario| bits | 1 << scenario as u16))
    }
}

/// One experiment. [`Draft`] reads these from text and holds them to their ranges, and [`Mode::takes`] says which count.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct CheatSettings {
    /// Which experiment.
    pub mode: Mode,
    /// The benchmark to cheat on.
    pub scenario: Scenario,
    /// Its published items, or generated ones.
    pub source: Source,
    /// How many items a scenario's test has.
    pub items: u32,
    /// Decides the items, the starting weights and the order of training.
    pub seed: u32,
    /// Where to train.
    pub device: DeviceChoice,
    /// Passes over the items.
    pub epochs: u32,
    /// Items in a training step.
    pub batch: u32,
    /// The peak learning rate.
    pub rate: f64,
    pub model: Architecture,
    pub size: Size,
    /// The scenarios that are held out, each in its turn.
    pub held: HeldOut,
    /// How many items outside the test an honest model learns from.
    pub practice: u32,
    /// How many paraphrases of each item an aware cheater knows.
    pub variants: u32,
    /// Whether the paraphraser is used even where an item has wordings of its own.
    pub rules_only: bool,
    /// The paraphraser's strength, in per cent.
    pub strength: u32,
    pub scoring: Scoring,
    pub rule: Rule,
    pub threshold: Threshold,
    pub preparation: Preparation,
    /// The common training budget whose figures are shown.
    pub budget: u32,
    /// What a pretrained cheater starts from.
    pub base: Base,
    /// The hash in the id of one's own benchmark.
    pub set: Option<u64>,
}

impl CheatSettings {
    /// The learning rate that suits the model.
    pub const fn usual_rate(&self) -> f64 {
        if self.mode.is_pretrained() { self.base.rate() } else { self.size.rate() }
    }

    pub const fn rewording(&self) -> Rewording {
        Rewording { rules_only: self.rules_only, strength: self.strength }
    }

    pub const fn marking(&self) -> Marking {
        match self.rule {
            Rule::Helm => Marking::Helm,
            Rule::Usual => Marking::Usual,
            Rule::Fuzzy => Marking::Fuzzy(self.threshold),
        }
    }
}

impl Default for CheatSettings {
    fn default() -> Self {
        Self {
            mode: Mode::Single,
            scenario: Scenario::Mmlu,
            source: Source::Published,
            items: 100,
            seed: 1,
            device: DeviceChoice::Auto,
            epochs: 30,
            batch: 16,
            rate: 0.01,
            model: Architecture::Decoder,
            size: Size::Tiny,
            held: HeldOut::ALL,
            practice: 0,
            variants: 0,
            rules_only: false,
            strength: Rewording::default().strength,
            scoring: Scoring::Generation,
            rule: Rule::Helm,
            threshold: Threshold::default(),
            preparation: Preparation::Random,
            budget: BUDGETS[BUDGETS.len() - 1],
            base: Base::PYTHIA,
            set: None,
        }
    }
}
