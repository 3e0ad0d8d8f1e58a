//! Running an experiment from a page: choosing a device, talking to its workers, and keeping the state.

pub mod pace;

mod adapter;
mod address;
mod crew;
mod rota;
mod runner;
mod state;

pub use runner::Runner;
pub use state::{Phase, Reply};
