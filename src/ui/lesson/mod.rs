//! What the pages for lessons, embedding and the class share.

mod handout;
mod limits;
mod offline;

use goodhart_classroom::embed::Embed;
use goodhart_classroom::lesson::{self, Lesson};

use crate::ui::Loading;

pub use handout::{LessonHandout, QrCode};
pub use limits::LimitsForm;
pub use offline::KeepOffline;

/// Starts loading a lesson that ships with the site.
pub fn shipped(id: &str) -> Loading<Lesson> {
    Loading::new(lesson::path(id), |text| Lesson::from_json(&text).map_err(|error| error.to_string()))
}

/// The address of a view for a frame of this site's own.
pub fn view_address(embed: &Embed, route: &str) -> String {
    // A browser will not frame a page that differs from its parent only after the `#`, as an embedded lesson's might.
    format!("./{}", embed.address(route).replacen("embed=1", "embed=own", 1))
}
