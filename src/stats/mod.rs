//! The pieces of `#/arena`, `#/predict`, `#/gap` and `#/ladder`. Only `parts/stats` links them.

mod controls;
mod frame;
mod inquiry;
mod picker;
mod source;
mod votes;

pub use controls::{NumberField, Select, Slider, fixed};
pub use frame::{Action, Frame};
pub use inquiry::Inquiry;
pub use picker::{SetPicker, TaskPicker};
pub use votes::{Deciders, ReportButton};
