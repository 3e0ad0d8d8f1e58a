//! What stands around every page. All of it is in the first view.

mod colophon;
mod embedded;
mod later_pages;
mod masthead;
mod update;

pub use colophon::Colophon;
pub use embedded::{LARGE, embed, is_in_lesson};
pub use later_pages::LaterPage;
pub use masthead::Masthead;
pub use update::Update;
