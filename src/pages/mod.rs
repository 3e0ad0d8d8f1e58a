//! A page for each route. Each asks one question.

mod about;
mod data;
mod game;
mod home;
mod lab;
mod missing;
mod rank;
mod tune;

pub use about::About;
pub use data::Data;
pub use game::Game;
pub use home::Home;
pub use lab::Lab;
pub use missing::Missing;
pub use rank::Rank;
pub use tune::Tune;
