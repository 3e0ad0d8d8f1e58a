//! The pieces that pages are made of.

mod ask;
mod chart;
mod curves;
mod items;
mod leaderboard;
mod loaded;
mod method;
mod notices;
mod run_bar;
mod settings_form;
mod share;
mod split_switch;
mod story;
mod table;
mod verdict;

pub use curves::{Baselines, Curves};
pub use items::{Caught, Items};
pub use leaderboard::Leaderboard;
pub use loaded::LoadError;
pub use method::{Credits, Method};
pub use notices::Notices;
pub use run_bar::RunBar;
pub use settings_form::SettingsForm;
pub use share::Share;
pub use story::Story;
pub use verdict::Verdict;
