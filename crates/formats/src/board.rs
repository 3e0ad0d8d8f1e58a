//! The file format of the built-in boards, which `cargo xtask data` writes and the page loads.

use goodhart_ranking::{Board, BoardError, Model, Task};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// What a board is and where it came from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    /// Its usual name.
    pub title: String,
    /// Who ran the models.
    pub publisher: String,
    /// Who copied the scores, and under which licence.
    pub compiled_by: String,
    /// When they were copied, as `YYYY-MM-DD`.
    pub snapshot: String,
}

/// A built-in board with its credit.
#[derive(Debug, Clone, PartialEq)]
pub struct Snapshot {
    /// The credit.
    pub about: About,
    /// The scores.
    pub board: Board,
}

/// Why a board's file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it is not a board file: {0}")]
    Json(#[from] serde_json::Error),
    #[error("it has format version {0}, and this page reads version {VERSION}")]
    Version(u32),
    #[error(transparent)]
    Board(#[from] BoardError),
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    about: About,
    /// Name and metric.
    tasks: Vec<(String, String)>,
    /// Name and scores.
    models: Vec<(String, Vec<Option<f64>>)>,
}

impl Snapshot {
    /// Reads what [`Self::to_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        let stored: Stored = serde_json::from_str(text)?;
        if stored.version != VERSION {
            return Err(ReadError::Version(stored.version));
        }
        let tasks = stored.tasks.into_iter().map(|(name, metric)| Task { name, metric });
        let models = stored.models.into_iter().map(|(name, scores)| Model { name, scores });
        Ok(Self { about: stored.about, board: Board::new(tasks.collect(), models.collect())? })
    }

    /// The board as JSON.
    pub fn to_json(&self) -> Result<String, serde_json::Error> {
        let json = serde_json::to_string(&Stored {
            version: VERSION,
            about: self.about.clone(),
            tasks: self.board.tasks().iter().map(|task| (task.name.clone(), task.metric.clone())).collect(),
            models: self.board.models().iter().map(|model| (model.name.clone(), model.scores.clone())).collect(),
        })?;
        // A row to a line keeps diffs readable. Inside a string the quote would be escaped.
        Ok(json.replace("],[\"", "],\n[\"") + "\n")
    }
}

#[cfg(test)]
mod tests {
    use goodhart_benchmark::Scenario;

    use super::*;

    const HELM_LITE: &str = include_str!("../../../public/boards/helm-lite.json");

    #[test]
    fn helm_lite_is_whole_and_has_a_column_for_each_scenario() {
        let board = Snapshot::from_json(HELM_LITE).unwrap().board;
        assert_eq!((board.models().len(), board.tasks().len()), (91, 10));
        assert!(Scenario::ALL.iter().all(|scenario| board.column(scenario.name()).is_some()));
        let mmlu = board.column("MMLU").unwrap();
        let gpt = mmlu.entries().iter().find(|entry| entry.name == "GPT-4o (2024-05-13)").unwrap();
        assert_eq!((gpt.score, gpt.rank), (0.748, 11));
    }

    #[test]
    fn a_board_is_written_as_it_was_read() {
        assert_eq!(Snapshot::from_json(HELM_LITE).unwrap().to_json().unwrap(), HELM_LITE);
    }

    #[test]
    fn other_files_are_refused() {
        let newer = HELM_LITE.replace("\"version\":1", "\"version\":2");
        assert!(matches!(Snapshot::from_json(&newer), Err(ReadError::Version(2))));
        assert!(matches!(Snapshot::from_json("<!doctype html>"), Err(ReadError::Json(_))));
    }
}
