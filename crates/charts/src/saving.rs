//! What the page asks of the files worker. It lives here because charts and tables are among the things that it sends.

use goodhart_protocol::files::{Choices, Input, Kept};
use goodhart_quiz::Suite;
use goodhart_quiz::columns::{Columns, Corrections};
use goodhart_ranking::{Audit, Scores};
use serde::{Deserialize, Serialize};

use crate::{Scene, Table, TableFormat};

/// How the columns were read, and the benchmark or a whole message.
pub type Questions = (Columns, Result<Suite, String>);

/// The answer to all but the first two is a `Result<String, String>`: a text, or a whole message saying why not.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Request {
    /// Answered by a `Read`.
    Read {
        files: Vec<Input>,
        choices: Choices,
    },
    /// Answered by a `Questions`.
    Questions {
        files: Vec<Input>,
        corrections: Corrections,
    },
    /// From a file to the part of a link that carries it.
    Pack(String),
    /// And back, for a board.
    Unpack(String),
    /// The same for a file of any other kind.
    Inflate(String),
    Svg {
        scene: Scene,
        title: String,
    },
    Table {
        table: Table,
        format: TableFormat,
    },
    /// The audit of a board file, as JSON or as a page.
    Report {
        board: String,
        scores: Scores,
        audit: Box<Audit>,
        as_page: bool,
    },
    Backup(Vec<Kept>),
}
