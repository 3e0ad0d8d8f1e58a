//! What the page asks of the worker that reads and writes files.

use goodhart_benchmark::Item;
use goodhart_documents::backup::Work;
use goodhart_documents::record::Kept;
use goodhart_endpoint::template::Frame;
use goodhart_import::reading::{Choices, Input, Reading};
use goodhart_model_eval::Suite;
use goodhart_model_eval::columns::{Columns, Corrections};
use goodhart_model_eval::overlap::Overlap;
use goodhart_plot::{Caption, Scene, Table, TableFormat};
use goodhart_ranking::{Audit, Scores};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

crate::wire::calls! {
    Files;
    ReadResults { files: Vec<Input>, choices: Choices } -> Read;
    /// A baseline's files and a candidate's, as one file of per-item results. An error is a whole message.
    ReadPair { sides: [Vec<Input>; 2] } -> Result<Kept, String>;
    /// How the columns were read, and the benchmark or a whole message.
    ReadQuestions { files: Vec<Input>, corrections: Corrections } -> (Columns, Result<Suite, String>);
    /// From a file to the part of a link that carries it.
    Pack { json: String } -> Text;
    /// And back, for a board.
    Unpack { code: String } -> Text;
    /// The same for a file of any other kind.
    Inflate { code: String } -> Text;
    Decode { bytes: ByteBuf } -> Text;
    /// One's own votes, per-item results or questions, less what is private or not on `task`.
    WriteOwn { json: String, task: Option<String> } -> Text;
    WriteSvg { scene: Scene, title: String } -> Text;
    WriteTable { table: Table, caption: Caption, format: TableFormat } -> Text;
    /// The audit of a board file, as JSON or as a page.
    WriteReport { board: String, scores: Scores, audit: Audit, as_page: bool } -> Text;
    WriteBackup { kept: Vec<Kept>, work: Work } -> Text;
    /// From `tokenizer_config.json`, and any `chat_template.jinja`.
    ReadTemplate { config: String, jinja: Option<String> } -> Result<Option<Frame>, String>;
    /// Starts a search of training text for runs of so many words of the items.
    BeginSearch { items: Vec<Item>, length: usize } -> ();
    /// The next piece of a file. The reply is whether the file is text.
    Search { bytes: ByteBuf, file: String, is_last: bool } -> bool;
    EndSearch {} -> Overlap;
}

/// An error is a whole message.
pub type Text = Result<String, String>;

/// The files worker's answer to a set of files.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Read {
    pub reading: Reading,
    /// Its record has no time yet.
    pub board: Option<Kept>,
    /// The verdict on the board, and the top of its table.
    pub look: Option<(String, Table)>,
    /// Any votes, and any per-item results, likewise with no time.
    pub records: Vec<Kept>,
    /// What any backups among the files hold.
    pub restored: Vec<Kept>,
    pub work: Vec<Work>,
}
