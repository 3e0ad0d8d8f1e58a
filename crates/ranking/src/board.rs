//! A table of scores, with a row for each model and a column for each task.

use crate::Column;

/// One column of a board.
#[derive(Debug, Clone, PartialEq)]
pub struct Task {
    /// The publisher's name for it, such as `MMLU`.
    pub name: String,
    /// What its scores measure, such as `EM` for exact match.
    pub metric: String,
}

/// One row of a board.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    /// The publisher's name for it.
    pub name: String,
    /// A score for each task, higher being better. A gap is `None`, never zero.
    pub scores: Vec<Option<f64>>,
}

/// Why rows and columns do not make a board.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum BoardError {
    #[error("{model} has {scores} scores, but the board has {tasks} tasks")]
    Ragged { model: String, scores: usize, tasks: usize },
    #[error("the score of {model} on {task} is not a finite number")]
    NotFinite { model: String, task: String },
}

/// A rectangular table whose scores are all finite.
#[derive(Debug, Clone, PartialEq)]
pub struct Board {
    tasks: Vec<Task>,
    models: Vec<Model>,
}

impl Board {
    /// Checks the shape and the numbers once, so that nothing downstream has to.
    pub fn new(tasks: Vec<Task>, models: Vec<Model>) -> Result<Self, BoardError> {
        for model in &models {
            if model.scores.len() != tasks.len() {
                return Err(BoardError::Ragged {
                    model: model.name.clone(),
                    scores: model.scores.len(),
                    tasks: tasks.len(),
                });
            }
            let mut cells = tasks.iter().zip(&model.scores);
            if let Some((task, _)) = cells.find(|(_, score)| score.is_some_and(|s| !s.is_finite())) {
                return Err(BoardError::NotFinite { model: model.name.clone(), task: task.name.clone() });
            }
        }
        Ok(Self { tasks, models })
    }

    /// The columns, in the publisher's order.
    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    /// The rows, in the publisher's order.
    pub fn models(&self) -> &[Model] {
        &self.models
    }

    /// The ranking on one task, among the models that have a score on it.
    pub fn column(&self, task: &str) -> Option<Column> {
        let index = self.tasks.iter().position(|t| t.name == task)?;
        let scored = self.models.iter().filter_map(|m| Some((m.name.clone(), m.scores[index]?)));
        Some(Column::new(scored))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(rows: &[(&str, &[Option<f64>])]) -> Result<Board, BoardError> {
        let tasks = ["A", "B"].map(|name| Task { name: name.into(), metric: "EM".into() });
        let models = rows.iter().map(|(name, scores)| Model { name: (*name).into(), scores: scores.to_vec() });
        Board::new(tasks.to_vec(), models.collect())
    }

    #[test]
    fn a_gap_is_left_out_of_its_column() {
        let board = board(&[("x", &[Some(0.1), None]), ("y", &[Some(0.2), Some(0.0)])]).unwrap();
        assert_eq!(board.column("A").unwrap().entries().len(), 2);
        assert_eq!(board.column("B").unwrap().entries().len(), 1);
        assert_eq!(board.column("C"), None);
    }

    #[test]
    fn a_bad_row_is_named() {
        let message = |scores| board(&[("x", scores)]).unwrap_err().to_string();
        assert_eq!(message(&[Some(0.1)]), "x has 1 scores, but the board has 2 tasks");
        assert_eq!(message(&[None, Some(f64::NAN)]), "the score of x on B is not a finite number");
    }
}
