//! Bytes in, typed data or a located error out: links, boards and the catalogue of published sets.

pub mod board;
pub mod catalogue;
pub mod link;
pub mod manifest;
pub mod published;

mod hash;

pub use hash::{sha256, short_hash};
