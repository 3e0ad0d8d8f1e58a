//! Bytes in, typed data or a located error out: links, boards, result files and the catalogue of published sets.

#[cfg(feature = "files")]
pub mod backup;
#[cfg(feature = "boards")]
pub mod board;
pub mod catalogue;
pub mod checkpoint;
#[cfg(feature = "boards")]
pub mod harmony;
#[cfg(feature = "files")]
pub mod import;
pub mod link;
pub mod manifest;
pub mod published;
#[cfg(feature = "boards")]
pub mod report;
#[cfg(feature = "boards")]
pub mod shelf;

mod hash;

pub use hash::{sha256, short_hash};
