//! The settings of the cheating experiment. With the data and the engine, they decide its result.

mod draft;

pub use draft::{Draft, Key, SettingError};
use goodhart_benchmark::Scenario;
use serde::{Deserialize, Serialize};

/// Where the items come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// The benchmark's own items, from the catalogue.
    Published,
    /// The generated counterpart, which needs no download.
    Builtin,
}

impl Source {
    /// Every source, in the order offered.
    pub const ALL: [Self; 2] = [Self::Published, Self::Builtin];

    /// Its name in links.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Published => "published",
            Self::Builtin => "builtin",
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

/// One run of the cheater. [`Draft`] reads these from text and holds them to their ranges.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct CheatSettings {
    /// The benchmark to cheat on.
    pub scenario: Scenario,
    /// Its published items, or generated ones.
    pub source: Source,
    /// How many items the model is trained on.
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
}

impl Default for CheatSettings {
    fn default() -> Self {
        Self {
            scenario: Scenario::Mmlu,
            source: Source::Published,
            items: 100,
            seed: 1,
            device: DeviceChoice::Auto,
            epochs: 30,
            batch: 16,
            rate: 0.01,
        }
    }
}
