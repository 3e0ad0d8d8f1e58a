//! Bytes in, typed data or a located error out: links, boards, result files and the catalogue of published sets.

#[cfg(feature = "files")]
pub mod backup;
#[cfg(feature = "boards")]
pub mod battles;
#[cfg(feature = "boards")]
pub mod board;
pub mod catalogue;
pub mod checkpoint;
#[cfg(feature = "boards")]
pub mod harmony;
#[cfg(feature = "files")]
pub mod import;
#[cfg(feature = "boards")]
pub mod inquiry;
pub mod link;
#[cfg(feature = "boards")]
pub mod manifest;
pub mod published;
#[cfg(feature = "boards")]
pub mod recorded;
#[cfg(feature = "boards")]
pub mod records;
#[cfg(feature = "boards")]
pub mod report;
#[cfg(feature = "boards")]
pub mod shelf;
#[cfg(feature = "boards")]
pub mod suite;
#[cfg(feature = "boards")]
pub mod transcript;

mod hash;

pub use hash::{sha256, short_hash};

#[cfg(feature = "boards")]
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
