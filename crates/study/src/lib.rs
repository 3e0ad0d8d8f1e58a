//! What each model of an experiment is taught and asked, what that costs, and how its replies are graded.
//! It knows no model: `lab` does the teaching and the asking.

pub mod cost;
pub mod detector;
pub mod family;
pub mod language;
pub mod speeds;
pub mod tuning;

mod assignment;
mod choices;
mod grade;
mod library;

pub use assignment::{Assignment, Exam};
pub use grade::{Replies, baselines};
pub use library::Library;
