//! A page for each route. Each asks one question.

mod about;
mod arena;
mod bench;
mod class;
mod data;
mod embed;
mod game;
mod gap;
mod home;
mod lab;
mod ladder;
mod lesson;
mod lessons;
mod missing;
mod predict;
mod rank;
mod test;
mod tune;

pub use about::About;
pub use arena::Arena;
pub use bench::Bench;
pub use class::Class;
pub use data::Data;
pub use embed::Embed;
pub use game::Game;
pub use gap::Gap;
pub use home::Home;
pub use lab::Lab;
pub use ladder::Ladder;
pub use lesson::Lesson;
pub use lessons::Lessons;
pub use missing::Missing;
pub use predict::Predict;
pub use rank::Rank;
pub use test::Test;
pub use tune::Tune;
