//! Goodhart's own file format for a board: the built-in ones, and one's own in storage, in an export or in a link.

use goodhart_ranking::evidence::Evidence;
use goodhart_ranking::facts::Facts;
use goodhart_ranking::{Board, BoardError, Model, Rule, Task};
use goodhart_words::some_of;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::record::OWN_BOARD;

/// The value of the field `format`.
pub const FORMAT: &str = "goodhart-board";
pub const VERSION: u32 = 1;

/// The id of one's own board, from its file.
pub fn own_id(json: &str) -> String {
    format!("{OWN_BOARD}{}", goodhart_datasets::short_hash(json.as_bytes()))
}

/// What a board is and where it came from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    /// Its usual name.
    pub title: String,
    /// What it measures, in a sentence.
    pub summary: String,
    /// Who ran the models.
    pub publisher: String,
    /// Who copied the scores, and under which licence.
    pub compiled_by: String,
    /// When they were copied, as `YYYY-MM-DD` or `YYYY-MM`.
    pub snapshot: String,
    /// How the publisher orders the models.
    pub rule: Option<Rule>,
    /// The highest possible score, if every task has the same.
    pub perfect: Option<f64>,
    /// What each task measures. Empty where its name says it.
    pub meanings: Vec<String>,
    /// What was turned, set aside or assumed when it was read from someone's files.
    pub warnings: Vec<String>,
    /// The id of the per-item results that came with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<String>,
}

impl About {
    /// Whose scores they are, if that is known.
    pub fn credit(&self) -> Option<String> {
        let Self { publisher, compiled_by, snapshot, .. } = self;
        (!publisher.is_empty()).then(|| format!("Scores by {publisher}, from {compiled_by}; snapshot of {snapshot}."))
    }
}

/// A board with its credit.
#[derive(Debug, Clone, PartialEq)]
pub struct Snapshot {
    pub about: About,
    pub board: Board,
}

/// Why a board's file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it is not a board file: {0}")]
    Json(#[from] serde_json::Error),
    #[error("it has format version {0}, and this version of Goodhart reads only version {VERSION}")]
    Version(u32),
    #[error(transparent)]
    Board(#[from] BoardError),
}

/// People have stored these: add fields with defaults, or a new version beside this one.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    about: About,
    /// Name, metric, and whether higher is better.
    tasks: Vec<(String, String, bool)>,
    /// Name and scores.
    models: Vec<(String, Vec<Option<f64>>)>,
    /// A row for each model, or none at all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    standard_errors: Vec<Vec<Option<f64>>>,
    /// Likewise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    items: Vec<Vec<Option<u32>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    evidence: Option<Evidence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    facts: Option<Facts>,
}

/// The part that every version has, so that a newer file is named as such and not as a damaged one.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// A built-in board with its scores and no more, for the first view. That has no JSON parser but the browser's.
#[derive(Deserialize)]
pub struct Bare {
    about: About,
    tasks: Vec<(String, String, bool)>,
    models: Vec<(String, Vec<Option<f64>>)>,
}

impl TryFrom<Bare> for Snapshot {
    type Error = BoardError;

    fn try_from(Bare { about, tasks, models }: Bare) -> Result<Self, BoardError> {
        let tasks = tasks.into_iter().map(|(name, metric, higher_is_better)| Task { name, metric, higher_is_better });
        let models = models.into_iter().map(|(name, scores)| Model::new(name, scores));
        Ok(Self { about, board: Board::new(tasks.collect(), models.collect())? })
    }
}

impl Snapshot {
    /// Reads what [`Self::to_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        let Versioned { version } = serde_json::from_str(text)?;
        if version != VERSION {
            return Err(ReadError::Version(version));
        }
        let Stored { mut about, tasks, models, standard_errors, items, evidence, facts, .. } =
            serde_json::from_str(text)?;
        // A perfect score is something to divide by.
        about.rule = about.rule.filter(|rule| Rule::OWN.contains(rule));
        about.perfect = about.perfect.filter(|&perfect| perfect >= 1.0);
        let (mut errors, mut items) = (standard_errors.into_iter(), items.into_iter());
        let tasks = tasks.into_iter().map(|(name, metric, higher_is_better)| Task { name, metric, higher_is_better });
        let models = models.into_iter().map(|(name, scores)| Model {
            errors: errors.next().unwrap_or_default(),
            items: items.next().unwrap_or_default(),
            name,
            scores,
        });
        let mut board = Board::new(tasks.collect(), models.collect())?;
        (board.evidence, board.facts) = (evidence.unwrap_or_default(), facts.unwrap_or_default());
        Ok(Self { about, board })
    }

    pub fn to_json(&self) -> String {
        fn rows<T: Clone>(models: &[Model], row: fn(&Model) -> &Vec<T>) -> Vec<Vec<T>> {
            let any = models.iter().any(|model| !row(model).is_empty());
            models.iter().filter(|_| any).map(|model| row(model).clone()).collect()
        }
        let (tasks, models) = (self.board.tasks(), self.board.models());
        let stored = Stored {
            format: FORMAT.into(),
            version: VERSION,
            about: self.about.clone(),
            tasks: tasks.iter().map(|task| (task.name.clone(), task.metric.clone(), task.higher_is_better)).collect(),
            models: models.iter().map(|model| (model.name.clone(), model.scores.clone())).collect(),
            standard_errors: rows(models, |model| &model.errors),
            items: rows(models, |model| &model.items),
            evidence: Some(self.board.evidence.clone()).filter(|it| *it != Evidence::default()),
            facts: Some(self.board.facts.clone()).filter(|it| *it != Facts::default()),
        };
        // Plain data always encodes.
        serde_json::to_string(&stored).unwrap_or_default() + "\n"
    }
}

/// Tells of the names that a board had to make different, since a saved board no longer knows.
pub fn renamed(board: &Board) -> Option<String> {
    let (count, names) = (board.renamed().len(), some_of(board.renamed().iter().map(String::as_str))?);
    Some(format!("A repeated name is kept as a row of its own, and numbered ({count} in all): {names}."))
}

/// One row's cells under the names of `tasks`, which come with their indices.
pub fn by_task<T: Copy + Into<Value>>(tasks: &[(usize, &str)], cells: &[Option<T>]) -> Value {
    tasks.iter().map(|&(task, name)| (name, cells[task])).collect()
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
        assert!(Scenario::HELM_LITE.iter().all(|scenario| board.column(scenario.name()).is_some()));
        let mmlu = board.column("MMLU").unwrap();
        let gpt = mmlu.entries().iter().find(|entry| entry.name == "GPT-4o (2024-05-13)").unwrap();
        assert_eq!((gpt.score, gpt.rank), (0.748, 11));
    }

    #[test]
    fn a_board_is_written_as_it_was_read() {
        assert_eq!(Snapshot::from_json(HELM_LITE).unwrap().to_json(), HELM_LITE.replace("\n[", "["));
    }

    #[test]
    fn other_files_are_refused() {
        let newer = HELM_LITE.replace("\"version\":1", "\"version\":2");
        assert!(matches!(Snapshot::from_json(&newer), Err(ReadError::Version(2))));
        assert!(matches!(Snapshot::from_json("<!doctype html>"), Err(ReadError::Json(_))));
    }
}
