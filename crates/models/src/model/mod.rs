//! The models. Ours and the published ones are built from the same fused operations.

pub mod language;

pub(crate) mod block;
pub(crate) mod init;
pub(crate) mod learner;
mod network;
mod reading;
mod transformer;

pub use network::Network;
pub use reading::Reading;
pub use transformer::{Model, ModelConfig};
