//! A table of scores, with a row for each model and a column for each task.

use std::collections::BTreeMap;

use crate::evidence::{Conflict, Evidence};
use crate::facts::Facts;
use crate::{Column, Scores};

pub const MOST_MODELS: usize = 20_000;
pub const MOST_TASKS: usize = 2_000;
pub const MOST_CELLS: usize = 5_000_000;
/// Far beyond any metric, and small enough that sums of squares stay finite.
pub const LARGEST_SCORE: f64 = 1e100;

/// One column of a board.
#[derive(Debug, Clone, PartialEq)]
pub struct Task {
    /// The publisher's name for it, such as `MMLU`.
    pub name: String,
    /// What its scores measure, such as `EM` for exact match. Empty if that is not known.
    pub metric: String,
    /// False for an error rate, a time or a loss.
    pub higher_is_better: bool,
}

impl Task {
    /// A task on which higher is better, with no named metric.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), metric: String::new(), higher_is_better: true }
    }
}

/// One row of a board.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    /// The publisher's name for it.
    pub name: String,
    /// A score for each task, as published. A gap is `None`, never zero.
    pub scores: Vec<Option<f64>>,
    /// The standard error of each score. Empty if the board gives none.
    pub errors: Vec<Option<f64>>,
    /// The number of items behind each score. Likewise.
    pub items: Vec<Option<u32>>,
}

impl Model {
    /// A row of scores alone.
    pub fn new(name: impl Into<String>, scores: Vec<Option<f64>>) -> Self {
        Self { name: name.into(), scores, errors: Vec::new(), items: Vec::new() }
    }
}

/// Why rows and columns do not make a board.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum BoardError {
    #[error("the row of {model} has {cells} numbers, but the board has {tasks} tasks")]
    Ragged { model: String, cells: usize, tasks: usize },
    #[error("the score of {model} on {task} is not a finite number within ±1e100")]
    NotFinite { model: String, task: String },
    #[error("the standard error of {model} on {task} is not a number from 0 to 1e100")]
    BadError { model: String, task: String },
    #[error("the board is over the limit of {0}")]
    TooLarge(&'static str),
}

/// Refuses a shape that is over the limits. A reader can ask before it has read every cell.
pub fn check_size(models: usize, tasks: usize) -> Result<(), BoardError> {
    let limits = [
        (models > MOST_MODELS, "20,000 models"),
        (tasks > MOST_TASKS, "2,000 tasks"),
        (models.saturating_mul(tasks) > MOST_CELLS, "5 million cells"),
    ];
    limits.into_iter().find(|&(over, _)| over).map_or(Ok(()), |(_, limit)| Err(BoardError::TooLarge(limit)))
}

/// A rectangular table whose scores are all finite and whose names are all different.
#[derive(Debug, Clone, PartialEq)]
pub struct Board {
    tasks: Vec<Task>,
    models: Vec<Model>,
    renamed: Vec<String>,
    /// Nothing checks its indices, so look them up with `get`.
    pub evidence: Evidence,
    pub facts: Facts,
}

impl Board {
    /// Checks the shape and the numbers once, so that nothing downstream has to. A repeated name gains ` #2`.
    pub fn new(mut tasks: Vec<Task>, mut models: Vec<Model>) -> Result<Self, BoardError> {
        check_size(models.len(), tasks.len())?;
        for Model { name, scores, errors, items } in &models {
            let extras = [errors.len(), items.len()].into_iter().filter(|&cells| cells > 0);
            if let Some(cells) = extras.chain([scores.len()]).find(|&cells| cells != tasks.len()) {
                return Err(BoardError::Ragged { model: name.clone(), cells, tasks: tasks.len() });
            }
            let outside = |cells: &[Option<f64>], least: f64| {
                let task = cells.iter().position(|cell| cell.is_some_and(|x| !(least..=LARGEST_SCORE).contains(&x)))?;
                Some((name.clone(), tasks[task].name.clone()))
            };
            if let Some((model, task)) = outside(scores, -LARGEST_SCORE) {
                return Err(BoardError::NotFinite { model, task });
            }
            if let Some((model, task)) = outside(errors, 0.0) {
                return Err(BoardError::BadError { model, task });
            }
        }
        let names = models.iter_mut().map(|model| &mut model.name);
        for name in names.chain(tasks.iter_mut().map(|task| &mut task.name)) {
            *name = goodhart_words::undirected(name);
        }
        let mut renamed = number_repeats(models.iter_mut().map(|model| &mut model.name).collect());
        renamed.extend(number_repeats(tasks.iter_mut().map(|task| &mut task.name).collect()));
        Ok(Self { tasks, models, renamed, evidence: Evidence::default(), facts: Facts::default() })
    }

    /// The columns, in the publisher's order.
    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    /// The rows, in the publisher's order.
    pub fn models(&self) -> &[Model] {
        &self.models
    }

    /// The name of row `model`.
    pub fn name(&self, model: usize) -> &str {
        &self.models[model].name
    }

    /// The new names of the models and tasks whose own were taken.
    pub fn renamed(&self) -> &[String] {
        &self.renamed
    }

    /// Those among the models and tasks that count.
    pub fn conflicts(&self, scores: &Scores) -> Vec<Conflict> {
        let mut counts = vec![false; self.models.len()];
        scores.models().iter().for_each(|&model| counts[model] = true);
        let conflicts = self.evidence.conflicts.iter().filter(|conflict| scores.tasks().contains(&conflict.task));
        conflicts.filter_map(|conflict| conflict.among(|model| counts.get(model) == Some(&true))).collect()
    }

    /// Only these models and tasks, with no trace of the others. Both are in ascending order.
    pub fn part(&self, models: &[usize], tasks: &[usize]) -> Result<Self, BoardError> {
        fn pick<T: Clone>(all: &[T], places: &[usize]) -> Vec<T> {
            places.iter().filter_map(|&place| all.get(place).cloned()).collect()
        }
        let model = |it: Model| Model {
            scores: pick(&it.scores, tasks),
            errors: pick(&it.errors, tasks),
            items: pick(&it.items, tasks),
            ..it
        };
        let mut part =
            Self::new(pick(&self.tasks, tasks), pick(&self.models, models).into_iter().map(model).collect())?;
        part.facts = self.facts.part(models, tasks);
        part.inherit_conflicts(self);
        part.evidence.conflicts = part.evidence.conflicts.iter().filter_map(|it| it.among(|_| true)).collect();
        part.evidence.paired = self.evidence.paired.as_ref().and_then(|paired| {
            let differences = pick(&paired.differences, models).iter().map(|row| pick(row, tasks)).collect();
            Some(crate::evidence::Paired { leader: models.binary_search(&paired.leader).ok()?, differences })
        });
        Ok(part)
    }

    /// Takes over the conflicts of a board that it was made from, as far as it has their tasks and models.
    pub fn inherit_conflicts(&mut self, earlier: &Self) {
        let rows: BTreeMap<_, _> = self.models.iter().map(|model| &model.name).zip(0..).collect();
        let row = |model: &usize| rows.get(&earlier.models.get(*model)?.name).copied();
        let inherit = |it: &Conflict| {
            let task =
                self.tasks.iter().position(|task| Some(&task.name) == earlier.tasks.get(it.task).map(|it| &it.name))?;
            let sides = it.sides.iter().map(|(way, models)| (way.clone(), models.iter().filter_map(row).collect()));
            Some(Conflict { kind: it.kind, task, sides: sides.collect() })
        };
        let inherited: Vec<_> = earlier.evidence.conflicts.iter().filter_map(inherit).collect();
        self.evidence.conflicts.extend(inherited);
    }

    /// The ranking on one task where higher is better, among the models that have a score on it.
    pub fn column(&self, task: &str) -> Option<Column> {
        let index = self.tasks.iter().position(|t| t.name == task && t.higher_is_better)?;
        let scored = self.models.iter().filter_map(|m| Some((m.name.clone(), m.scores[index]?)));
        Some(Column::new(scored))
    }
}

/// Returns the names that it made. None of them is one that the list already has.
fn number_repeats(names: Vec<&mut String>) -> Vec<String> {
    // Collecting a map would link a sort into the first view.
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    uses.extend(names.iter().map(|name| ((*name).clone(), 0)));
    let mut made = Vec::new();
    for name in names {
        let mut number = uses[name.as_str()] + 1;
        while number > 1 && uses.contains_key(&format!("{name} #{number}")) {
            number += 1;
        }
        uses.insert(name.clone(), number);
        if number > 1 {
            *name = format!("{name} #{number}");
            made.push(name.clone());
        }
    }
    made
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(rows: &[(&str, &[Option<f64>])]) -> Result<Board, BoardError> {
        let models = rows.iter().map(|&(name, scores)| Model::new(name, scores.to_vec()));
        Board::new(["A", "B"].map(Task::new).into(), models.collect())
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
        assert_eq!(message(&[Some(0.1); 3]), "the row of x has 3 numbers, but the board has 2 tasks");
        assert_eq!(message(&[None, Some(f64::NAN)]), "the score of x on B is not a finite number within ±1e100");
        assert_eq!(message(&[Some(-1e308), None]), "the score of x on A is not a finite number within ±1e100");
    }

    #[test]
    fn a_repeated_name_is_numbered_and_never_takes_another() {
        let board = board(&["x", "x", "x #2", "x"].map(|name| (name, &[None; 2][..]))).unwrap();
        assert_eq!([0, 1, 2, 3].map(|model| board.name(model)), ["x", "x #3", "x #2", "x #4"]);
        assert_eq!(board.renamed(), ["x #3", "x #4"]);
    }

    #[test]
    fn each_limit_is_named() {
        let message = |models, tasks| check_size(models, tasks).unwrap_err().to_string();
        assert_eq!(check_size(20_000, 250), Ok(()));
        assert!(message(20_001, 1).ends_with("20,000 models") && message(1, 2_001).ends_with("2,000 tasks"));
        assert!(message(20_000, 251).ends_with("5 million cells"));
    }
}
