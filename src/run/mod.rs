//! Running the cheater from a page: choosing a device, talking to its worker, and keeping the state.

mod adapter;
mod runner;
mod state;

pub use runner::Runner;
pub use state::{Phase, Reply};
