//! A page for each route. Each asks one question.

mod about;
mod cheat;
mod home;
mod missing;

pub use about::About;
pub use cheat::Cheat;
pub use home::Home;
pub use missing::Missing;
