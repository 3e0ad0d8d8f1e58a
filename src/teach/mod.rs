//! The pieces of the pages for lessons and embedding. Only `parts/teach` links them.

mod draft;
mod editor;
mod handout;
mod keep;
mod limits;
mod player;

pub use draft::Draft;
pub use editor::Editor;
pub use handout::{LessonHandout, QrCode};
pub use keep::KeepOffline;
pub use limits::LimitsForm;
pub use player::{Player, view_address};

use goodhart_teach::lesson::{self, Lesson};

use crate::site::Loading;

/// Starts loading a lesson that ships with the site.
pub fn shipped(id: &str) -> Loading<Lesson> {
    Loading::new(lesson::path(id), |text| Lesson::from_json(&text).map_err(|error| error.to_string()))
}
