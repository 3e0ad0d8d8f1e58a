//! Train-before-test on the pretrained family.

pub mod compare;
pub mod design;
pub mod examples;
pub mod overtake;
pub mod report;

use goodhart_link::{Allowed, Key};

use self::design::{BUDGETS, Preparation};
use crate::keys::*;
use crate::{Experiment, Group, Plan, Settings, Source};

/// How much each model was prepared for each task.
pub const PREPARATION: Key = Key::new("deal", "random", Allowed::Custom(preparation));
pub const BUDGET: Key = Key::new("budget", "600", Allowed::Custom(budget)).view();

fn preparation(text: &str) -> Result<String, String> {
    Ok(Preparation::from_id(text).ok_or("random, equal, or five groups of six digits from 0 to 6")?.id())
}

fn budget(text: &str) -> Result<String, String> {
    let budget = text.parse().ok().filter(|budget| BUDGETS.contains(budget));
    budget.map(|budget: u32| budget.to_string()).ok_or_else(|| BUDGETS.map(|budget| budget.to_string()).join(" or "))
}

pub struct Tune {
    pub source: Source,
    pub seed: u32,
    pub preparation: Preparation,
    /// The common training budget whose figures are shown.
    pub budget: u32,
}

impl Experiment for Tune {
    const ID: &str = "live";
    const GROUP: Group = Group::Tune;
    const NAME: &str = "Train before test";
    const SUMMARY: &str = "Give every model the same tuning, and see whether the tasks agree.";
    const KEYS: &[Key] = &[SOURCE.labelled("Tasks"), SEED, DEVICE, PREPARATION, BUDGET];

    fn read(settings: &Settings) -> Self {
        Self {
            source: settings.source(),
            seed: settings.seed(),
            preparation: Preparation::from_id(settings.get(PREPARATION)).unwrap_or(Preparation::Random),
            budget: settings.value(BUDGET),
        }
    }

    fn plans(&self) -> Vec<Plan> {
        // The family is tuned as a whole, in one job.
        Vec::new()
    }
}

impl Tune {
    pub fn levels(&self) -> design::Levels {
        examples::levels(self.preparation, self.seed)
    }
}
