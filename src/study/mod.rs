//! The pieces of `#/cheat` and `#/probe`. Only `parts/study` links them.

mod findings;
mod form;
mod line_up;
mod marking;
mod onward;
mod paraphraser;
mod presets;
mod reporter;
mod scenario;

pub use findings::{Account, Paper, Picture};
pub use form::SettingsForm;
pub use line_up::LineUp;
pub use marking::ThreeWays;
pub use onward::{CompareItems, LadderDefence};
pub use paraphraser::Paraphraser;
pub use reporter::Reporter;
