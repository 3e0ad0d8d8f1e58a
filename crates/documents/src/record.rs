//! What a browser keeps: each thing’s record, and its content.

use serde::{Deserialize, Serialize};

/// How the id of one's own board, votes, results or benchmark begins. The rest is a hash of its contents.
pub const OWN_BOARD: &str = "own-";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Kind {
    /// The content is a board file.
    Board,
    /// The content is a finished run's link, from the `#` on.
    Run,
    /// The content is a file of votes.
    Votes,
    /// The content is a file of per-item results.
    Items,
    /// The content is a benchmark file.
    Benchmark,
}

/// Something kept in the browser, less its content. People have stored these: see `docs/storage.md`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// From a hash of the content, so nothing is kept twice.
    pub id: String,
    pub kind: Kind,
    /// The owner may change it.
    pub name: String,
    pub summary: String,
    /// When, as an ISO 8601 time in UTC.
    pub saved: String,
}

/// A record with its content.
pub type Kept = (Record, String);

impl Kind {
    pub const fn name(self) -> &'static str {
        ["Board", "Run", "Votes", "Per-item results", "Benchmark"][self as usize]
    }
}
