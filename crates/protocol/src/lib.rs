//! The messages between the page and its workers. Both ends always come from one build, so nothing has a version.

#[cfg(feature = "audit")]
pub mod compute;
#[cfg(feature = "audit")]
pub mod files;
pub mod manifest;
pub mod training;
pub mod wire;

mod failure;

pub use failure::Failure;
