//! The state of the page `#/rank`, and what it asks of the analysis worker.

use goodhart_ranking::noise::Noise;
use goodhart_ranking::{Rule, Scores, Selection};
use serde::{Deserialize, Serialize};

/// How the id of one's own board begins. The rest is a hash of its contents.
pub const OWN_BOARD: &str = "own-";

/// The two changes that should not matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shake {
    /// Label noise, which moves the mean.
    Noise,
    /// Added weak models, which move the win rate.
    Weak,
}

impl Shake {
    pub const ALL: [Self; 2] = [Self::Noise, Self::Weak];

    /// Its name in links.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Noise => "noise",
            Self::Weak => "weak",
        }
    }
}

/// The column by which the table is sorted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Rank,
    Name,
    Task(usize),
}

/// How the table of the whole board is shown.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Listing {
    /// Nothing means the board's own.
    pub rule: Option<Rule>,
    pub sort: Sort,
    /// Worst first, or Z to A.
    pub reversed: bool,
    /// Words that a model's name must hold.
    pub search: String,
    /// From 0.
    pub page: usize,
}

/// Models and tasks are counted from 0, in the board's own order. Where a choice is `None`, the page makes it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RankSettings {
    /// The id of a built-in board, or of one's own.
    pub board: String,
    /// One's own board itself, packed.
    pub data: Option<String>,
    /// Both lists are in ascending order.
    pub selection: Selection,
    pub shake: Option<Shake>,
    pub noise: Noise,
    /// The weak models that are entered, in ascending order.
    pub added: Vec<usize>,
    /// The most noise that the worst case may use.
    pub cap: Option<u32>,
    /// The name of the model that is followed through the page.
    pub model: Option<String>,
    /// The two tasks in the scatter plot.
    pub pair: Option<(usize, usize)>,
    pub listing: Listing,
}

impl RankSettings {
    /// A board as it was published, with nothing changed.
    pub fn of(board: &str) -> Self {
        Self {
            board: board.into(),
            data: None,
            selection: Selection::default(),
            shake: None,
            noise: Noise::default(),
            added: Vec::new(),
            cap: None,
            model: None,
            pair: None,
            listing: Listing::default(),
        }
    }

    /// Whether the board is one's own, and not a built-in one.
    pub fn is_own(&self) -> bool {
        self.data.is_some() || self.board.starts_with(OWN_BOARD)
    }
}

impl Default for RankSettings {
    fn default() -> Self {
        Self::of("helm-lite")
    }
}

/// Puts `index` in an ascending list, or takes it out.
pub fn toggle(list: &mut Vec<usize>, index: usize) {
    match list.binary_search(&index) {
        Ok(position) => drop(list.remove(position)),
        Err(position) => list.insert(position, index),
    }
}

/// The worker is sent the scores and one of these. It keeps nothing between questions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// Answered by an `Audit`.
    Audit(Rule),
    /// Answered by a `Figure<Worst<Noise>>`.
    WorstNoise { cap: u32 },
    /// Answered by a `Figure<Crown>`.
    Crown { model: usize },
    /// Answered by a `harmony::Side`.
    Harmony,
}

/// A whole request to the analysis worker.
pub type Request = (Scores, Question);
