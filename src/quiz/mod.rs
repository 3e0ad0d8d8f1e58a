//! The pieces of `#/test`. Only `parts/test` links them.

mod blind;
mod caller;
mod checks;
mod columns;
mod controls;
mod exam;
mod local;
mod models;
mod probe;
mod questions;
mod results;
mod saved;
mod sitting;
mod start;
mod ways_out;

pub use blind::Blind;
pub use checks::Checks;
pub use exam::Exam;
pub use models::Models;
pub use probe::Probe;
pub use questions::Questions;
pub use results::{Results, Verdict};
pub use sitting::Sitting;
pub use start::Start;
