//! Running an experiment from a page: choosing a device, talking to its workers, and keeping the state.

pub mod adapter;
mod address;
mod crew;
pub mod pace;
mod rota;
mod runner;
mod state;

pub use address::Place;
pub use pace::Pace;
pub use runner::{Gate, Runner, Turn};
pub use state::{Phase, Reply};
