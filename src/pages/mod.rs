//! A page for each route. Each asks one question.

mod about;
mod data;
mod home;
mod lab;
mod missing;
mod rank;

pub use about::About;
pub use data::Data;
pub use home::Home;
pub use lab::Lab;
pub use missing::Missing;
pub use rank::Rank;
