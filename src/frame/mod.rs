//! What stands around every page. All of it is in the first view.

mod colophon;
mod embedded;
mod masthead;
mod update;

pub use colophon::Colophon;
pub use embedded::{LARGE, embed};
pub use masthead::Masthead;
pub use update::Update;
