//! Benchmark items: where they come from, how they are split, and how answers to them are scored.

pub mod baseline;
pub mod filter;
pub mod generate;
pub mod metric;
pub mod random;

mod item;
mod scenario;
mod score;
mod split;

pub use item::{Dataset, Item};
pub use metric::Metric;
pub use scenario::Scenario;
pub use score::Score;
pub use split::{PerSplit, Question, Split, SplitError, Splits};
