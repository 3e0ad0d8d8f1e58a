//! A page for each route. Each asks one question.

mod about;
mod cheat;
mod data;
mod home;
mod missing;
mod rank;

pub use about::About;
pub use cheat::Cheat;
pub use data::Data;
pub use home::Home;
pub use missing::Missing;
pub use rank::Rank;
