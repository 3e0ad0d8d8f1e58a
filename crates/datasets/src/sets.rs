//! The names of the catalogue's sets.

use goodhart_benchmark::{Scenario, Task};
use strum::IntoEnumIterator;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Published {
    Scenario(Scenario),
    Task(Task),
    /// The scores that Zhang, Dominguez-Olmedo and Hardt recorded before and after tuning.
    Harmony,
    /// LLMFAO's, with the answers that were compared.
    Votes,
    Items(ItemSet),
}

/// Many models' results on each item of a benchmark.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumCount, strum::EnumIter)]
pub enum ItemSet {
    Mmlu,
    Gsm8k,
    MedQa,
    IfEval,
}

impl Published {
    pub fn all() -> impl Iterator<Item = Self> {
        let results = [Self::Harmony, Self::Votes].into_iter().chain(ItemSet::iter().map(Self::Items));
        Scenario::ALL.map(Self::Scenario).into_iter().chain(Task::ALL.map(Self::Task)).chain(results)
    }

    pub const fn id(self) -> &'static str {
        match self {
            Self::Scenario(scenario) => scenario.into_str(),
            Self::Task(task) => task.id(),
            Self::Harmony => "lm-harmony",
            Self::Votes => "llmfao",
            Self::Items(set) => ["items-mmlu", "items-gsm8k", "items-medqa", "items-ifeval"][set as usize],
        }
    }

    /// A stand-in goes by its own name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scenario(scenario) => scenario.stand_in().unwrap_or(scenario.name()),
            Self::Task(task) => task.name(false),
            Self::Harmony => "Train-before-test",
            Self::Votes => "LLMFAO",
            Self::Items(set) => ["MMLU by item", "GSM8K by item", "MedQA by item", "IFEval by item"][set as usize],
        }
    }
}

impl From<Scenario> for Published {
    fn from(scenario: Scenario) -> Self {
        Self::Scenario(scenario)
    }
}

impl From<Task> for Published {
    fn from(task: Task) -> Self {
        Self::Task(task)
    }
}
