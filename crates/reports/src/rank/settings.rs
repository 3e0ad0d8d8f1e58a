//! The settings of the page `#/rank`.

use goodhart_documents::record::OWN_BOARD;
use goodhart_ranking::noise::Noise;
use goodhart_ranking::{Rule, Selection};

/// The two changes that should not matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase", const_into_str, ascii_case_insensitive)]
pub enum Shake {
    /// Label noise, which moves the mean.
    Noise,
    /// Added weak models, which move the win rate.
    Weak,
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
