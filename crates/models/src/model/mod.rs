//! The models. Ours are built from fused operations, and the published ones from burn's own.

pub mod language;

pub(crate) mod block;
pub(crate) mod init;
pub(crate) mod learner;
mod network;
mod reading;
mod transformer;

pub use network::Network;
pub use transformer::{Model, ModelConfig};
