//! The views of a run, for the story, the class and the experiments' own pages. Each finds its `Runner` in context.

mod ask;
mod curves;
mod fields;
mod items;
mod leaderboard;
mod method;
mod notices;
mod recorded;
mod reporter;
mod reworded;
mod run_bar;
mod smaller;
mod split_switch;
mod story;
mod tiles;
mod tune;
mod verdict;

pub use curves::{Baselines, Curves};
pub use fields::{choice, field};
pub use items::Items;
pub use leaderboard::Leaderboard;
pub use method::Method;
pub use notices::{LeftOut, Notices};
pub use recorded::{open_on_recorded, recorded_runs};
pub use reporter::Reporter;
pub use reworded::Reworded;
pub use run_bar::{RunBar, Share};
pub use split_switch::{SplitSwitch, tile};
pub use story::Story;
pub use tiles::Tiles;
pub use tune::{RealModels, Taus, TuneCredits};
pub use verdict::{RunVerdict, Verdict};
