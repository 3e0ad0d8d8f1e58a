//! Running an experiment from a page: its link, its inputs, its workers and its state.

pub mod device;
pub mod pace;

mod address;
mod inputs;
mod link;
mod pool;
mod runner;
mod scheduler;
mod state;

pub use address::Place;
pub use inputs::Checkpoints;
pub use pace::Pace;
pub use runner::Runner;
pub use state::{Phase, Reply};
