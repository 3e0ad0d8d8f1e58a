//! The names of the catalogue's sets.

use goodhart_benchmark::{Scenario, Task};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Published {
    Scenario(Scenario),
    Task(Task),
    /// The scores that Zhang, Dominguez-Olmedo and Hardt recorded before and after tuning.
    Harmony,
}

impl Published {
    pub fn all() -> impl Iterator<Item = Self> {
        Scenario::ALL.map(Self::Scenario).into_iter().chain(Task::ALL.map(Self::Task)).chain([Self::Harmony])
    }

    pub const fn id(self) -> &'static str {
        match self {
            Self::Scenario(scenario) => scenario.id(),
            Self::Task(task) => task.id(),
            Self::Harmony => "lm-harmony",
        }
    }

    /// A stand-in goes by its own name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scenario(scenario) => scenario.stand_in().unwrap_or(scenario.name()),
            Self::Task(task) => task.name(false),
            Self::Harmony => "Train-before-test",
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
