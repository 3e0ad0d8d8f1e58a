//! Benchmark items: where they come from, how they are split and reworded, and how answers to them are scored.

pub mod baseline;
pub mod filter;
pub mod generate;
pub mod metric;
pub mod overlap;
pub mod paraphrase;
pub mod random;

mod deal;
mod item;
mod marks;
mod scenario;
mod score;
mod split;
mod task;

pub use deal::{Deal, Rewording, SplitError, Splits};
pub use item::{Census, Dataset, Item, OMISSION, Question};
pub use marks::{Marking, Marks, Threshold};
pub use metric::Metric;
pub use scenario::Scenario;
pub use score::Score;
pub use split::{PerSplit, Split};
pub use task::Task;
