//! Benchmark items: where they come from, how they are split and reworded, and how answers to them are scored.

pub mod baseline;
pub mod filter;
pub mod generate;
pub mod metric;
pub mod names;
pub mod overlap;
pub mod paraphrase;
pub mod perturb;
pub mod random;

mod item;
mod marks;
mod partition;
mod scenario;
mod score;
mod split;
mod task;

pub use item::{Census, Dataset, Item, OMISSION, Question};
pub use marks::{Marking, Marks, Threshold};
pub use metric::Metric;
pub use partition::{Partition, Rewording, SplitError, Splits};
pub use scenario::Scenario;
pub use score::Score;
pub use split::{PerSplit, Split};
pub use task::Task;
