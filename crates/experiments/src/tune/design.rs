//! Train-before-test on the pretrained family: its design, and what a run leaves behind.
//!
//! A stored result lists its figures in the order given here.

use goodhart_benchmark::Task;
use goodhart_datasets::family::WIDTHS;
use serde::{Deserialize, Serialize};

use crate::{Device, Settings};

/// The numbers of a task's examples with which a model may have been prepared.
pub const PREPARATIONS: [u32; 7] = [4, 8, 16, 32, 64, 128, 256];
/// The common training budgets, in examples. The first is testing directly.
pub const BUDGETS: [u32; 7] = [0, 25, 50, 100, 200, 400, 600];
/// Items on which each checkpoint is chosen.
pub const VALIDATION_ITEMS: u32 = 140;
/// With these, a task needs about all that the smallest published set has.
pub const TEST_ITEMS: u32 = 500;

/// Something for each model.
pub type PerModel<T> = [T; WIDTHS.len()];
/// For each task and model, a place in [`PREPARATIONS`].
pub type Levels = [PerModel<u8>; Task::ALL.len()];

/// How much each model was prepared for each task before anyone tested it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Preparation {
    /// Every level is as likely as any other, and the seed draws them.
    Random,
    /// The middle level for all.
    Equal,
    ByHand(Levels),
}

impl Preparation {
    /// As a link spells it: by hand, it is a digit for each model, and a dash between tasks.
    pub fn id(&self) -> String {
        match self {
            Self::Random => "random".into(),
            Self::Equal => "equal".into(),
            Self::ByHand(levels) => {
                levels.map(|task| String::from_iter(task.map(|level| char::from(b'0' + level)))).join("-")
            }
        }
    }

    pub(crate) fn from_id(text: &str) -> Option<Self> {
        let level = |digit: char| digit.to_digit(PREPARATIONS.len() as u32).map(|level| level as u8);
        let task = |digits: &str| digits.chars().map(level).collect::<Option<Vec<_>>>()?.try_into().ok();
        let named = [Self::Random, Self::Equal].into_iter().find(|it| it.id().eq_ignore_ascii_case(text));
        named.or_else(|| text.split('-').map(task).collect::<Option<Vec<_>>>()?.try_into().ok().map(Self::ByHand))
    }
}

/// Right answers among one task's [`TEST_ITEMS`]. Links hold it as it stands: do not change the fields.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskScores {
    /// Always giving the commonest label.
    pub commonest: u32,
    /// After each of the [`BUDGETS`].
    pub models: [PerModel<u32>; BUDGETS.len()],
}

/// A finished run, with everything needed to repeat it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TuneResult {
    /// Every setting, with the source that was really used.
    pub settings: Settings,
    /// The device that was really used.
    pub device: Device,
    /// The hash of the items and the family.
    pub data: String,
    /// The [`crate::ENGINE_VERSION`] that made it.
    pub engine: u32,
    pub tasks: [TaskScores; Task::ALL.len()],
}

impl TuneResult {
    /// Whether every model was dealt the same practice, as in the control.
    pub fn has_equal_deal(&self) -> bool {
        self.settings.get(super::PREPARATION) == Preparation::Equal.id()
    }

    /// Whether a run could have given these numbers.
    pub fn is_possible(&self) -> bool {
        self.tasks
            .iter()
            .flat_map(|task| task.models.iter().flatten().chain([&task.commonest]))
            .all(|&n| n <= TEST_ITEMS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_preparation_by_hand_is_five_groups_of_six_levels() {
        let text = "012345-666666-000000-333333-654321";
        assert_eq!(Preparation::from_id(text).map(|it| it.id()).as_deref(), Some(text));
        assert_eq!(Preparation::from_id("Equal"), Some(Preparation::Equal));
        assert_eq!([&text[1..], &text[7..], &text.replace('6', "7"), ""].map(Preparation::from_id), [None; 4]);
    }
}
