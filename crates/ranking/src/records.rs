//! Results that are not a table of scores: one model item by item, and votes between two models.

use serde::{Deserialize, Serialize};

/// The most items in one log.
pub const MOST_ITEMS: usize = 100_000;
/// The most votes in all.
pub const MOST_VOTES: usize = 5_000_000;

#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    /// The same item has the same id in every model's log.
    pub id: String,
    /// Usually 1 for right and 0 for wrong.
    pub score: f64,
    /// The right answer, if the log has it.
    pub target: Option<String>,
    /// Whether it is from a validation split, and so no part of the task's score.
    pub validation: bool,
}

impl Item {
    pub fn new(id: impl Into<String>, score: f64) -> Self {
        Self { id: id.into(), score, target: None, validation: false }
    }
}

/// One model's results on one task.
#[derive(Debug, Clone, PartialEq)]
pub struct ItemLog {
    pub model: String,
    pub task: String,
    pub metric: String,
    pub items: Vec<Item>,
}

impl ItemLog {
    /// The scores that make up the task's.
    pub fn counted(&self) -> impl Iterator<Item = f64> {
        self.items.iter().filter(|item| !item.validation).map(|item| item.score)
    }

    /// The mean score. Nothing without items.
    pub fn mean(&self) -> Option<f64> {
        Some(crate::ranks::mean(self.counted())).filter(|mean| mean.is_finite())
    }

    /// The standard error of the mean. Nothing with fewer than two items.
    pub fn standard_error(&self) -> Option<f64> {
        let (mean, count) = (self.mean()?, self.counted().count() as f64);
        let squares: f64 = self.counted().map(|score| (score - mean) * (score - mean)).sum();
        Some((squares / (count - 1.0) / count).sqrt()).filter(|error| error.is_finite())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    First,
    Second,
    Tie,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Vote {
    /// Indices into [`Votes::models`], in the order shown to the voter.
    pub models: [u32; 2],
    pub outcome: Outcome,
    /// An index into [`Votes::prompts`].
    pub prompt: Option<u32>,
    /// Indices into [`Votes::answers`].
    pub answers: Option<[u32; 2]>,
}

/// What a model said.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Answer {
    /// In characters, or in whatever a file counted.
    pub length: u32,
    pub text: Option<String>,
}

/// A repeated vote counts each time.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Votes {
    pub models: Vec<String>,
    /// Each prompt's id, or its text.
    pub prompts: Vec<String>,
    pub answers: Vec<Answer>,
    pub votes: Vec<Vote>,
}

impl Votes {
    pub fn lengths(&self, vote: &Vote) -> Option<[u32; 2]> {
        Some(vote.answers?.map(|answer| self.answers[answer as usize].length))
    }

    /// `removed` are indices, ascending.
    pub fn without(&self, removed: &[usize]) -> Self {
        let kept = self.votes.iter().enumerate().filter(|(index, _)| removed.binary_search(index).is_err());
        let votes = kept.map(|(_, &vote)| vote).collect();
        Self { models: self.models.clone(), prompts: self.prompts.clone(), answers: self.answers.clone(), votes }
    }

    /// Each model's wins, losses and ties.
    pub fn tallies(&self) -> Vec<[usize; 3]> {
        let mut tallies = vec![[0; 3]; self.models.len()];
        for vote in &self.votes {
            let kinds = match vote.outcome {
                Outcome::First => [0, 1],
                Outcome::Second => [1, 0],
                Outcome::Tie => [2, 2],
            };
            vote.models.into_iter().zip(kinds).for_each(|(model, kind)| tallies[model as usize][kind] += 1);
        }
        tallies
    }
}
