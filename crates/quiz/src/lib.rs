//! One's own benchmark: its checks, its prompts and the marking of real models' answers. `docs/testing.md` describes it.

pub mod blind;
pub mod check;
pub mod columns;
pub mod overlap;
pub mod paper;
pub mod scores;
pub mod setup;

mod example;
mod grade;
mod suite;

use goodhart_benchmark::Item;
pub use grade::Grading;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
pub use suite::{Entry, Suite};

/// What the page asks of the worker. The answer to all but the first is an `Option<overlap::Overlap>`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Request {
    /// Answered by `check::Checks`.
    Check(Vec<Item>),
    /// Starts a search for runs of so many words.
    Begin {
        items: Vec<Item>,
        length: usize,
    },
    /// A piece of a file, which may be its `last`.
    Read {
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
        file: String,
        last: bool,
    },
    Finish,
}

/// Names some texts together. Saved answers are filed under these, so it must never change.
fn digest(texts: &[&str]) -> String {
    Sha256::digest(texts.join("\0")).iter().take(12).map(|byte| format!("{byte:02x}")).collect()
}

/// A choice's letter.
pub fn letter(place: usize) -> char {
    ('A'..='Z').nth(place).unwrap_or('?')
}
