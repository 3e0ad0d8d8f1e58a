//! The pieces that pages are made of.

mod ask;
mod chart;
mod curves;
mod items;
mod leaderboard;
mod loaded;
mod method;
mod notes;
mod notices;
mod progress;
mod reworded;
mod run_bar;
mod save;
mod share;
mod split_switch;
mod story;
mod table;
mod verdict;

pub use chart::ChartCard;
pub use curves::{Baselines, Curves};
pub use items::{Caught, Items};
pub use leaderboard::Leaderboard;
pub use loaded::LoadError;
pub use method::{Credits, Method, MethodFrame};
pub use notes::{Failure, Warnings};
pub use notices::{LeftOut, Notices};
pub use progress::Progress;
pub use reworded::Reworded;
pub use run_bar::RunBar;
pub use save::{SaveButton, SaveTable};
pub use share::{LinkBox, Share};
pub use split_switch::tile;
pub use story::{Story, helm_lite};
pub use table::DataTable;
pub use verdict::{RunVerdict, Verdict};
