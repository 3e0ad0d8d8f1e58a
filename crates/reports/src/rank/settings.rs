//! The settings of the page `#/rank`.

use goodhart_documents::record::OWN_BOARD;
use goodhart_ranking::noise::Noise;
use goodhart_ranking::{Rule, Selection};

/// The changes that should not matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase", const_into_str, ascii_case_insensitive)]
pub enum Shake {
    /// Label noise, which moves the mean.
    Noise,
    /// Weak models that withdraw, which move the win rate.
    Withdraw,
    /// Weak models that join the top fifth, as in Zhang and Hardt's paper.
    Weak,
}

/// The parts of the page, of which one is in view.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::EnumIter)]
#[strum(serialize_all = "lowercase", const_into_str, ascii_case_insensitive)]
pub enum View {
    Evidence,
    Shake,
    Rules,
    Agreement,
    Crown,
    Places,
    Context,
    Board,
}

/// Models are in ascending order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    Noise(Noise),
    Withdraw(Vec<usize>),
    Weak(Vec<usize>),
}

impl Change {
    /// The one of a kind that changes nothing.
    pub fn none(shake: Shake) -> Self {
        RankSettings::default().change(shake)
    }

    pub const fn kind(&self) -> Shake {
        match self {
            Self::Noise(_) => Shake::Noise,
            Self::Withdraw(_) => Shake::Withdraw,
            Self::Weak(_) => Shake::Weak,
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
    pub view: Option<View>,
    /// Both lists are in ascending order.
    pub selection: Selection,
    pub shake: Option<Shake>,
    pub noise: Noise,
    /// The weak models that are entered, in ascending order.
    pub added: Vec<usize>,
    /// Those that withdraw, likewise.
    pub withdrawn: Vec<usize>,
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
            view: None,
            selection: Selection::default(),
            shake: None,
            noise: Noise::default(),
            added: Vec::new(),
            withdrawn: Vec::new(),
            cap: None,
            model: None,
            pair: None,
            listing: Listing::default(),
        }
    }

    /// The one that was chosen, or else the one that the other settings are about.
    pub fn view(&self) -> View {
        let implied = [
            (self.changed().or(self.shake).is_some() || self.cap.is_some(), View::Shake),
            (self.listing != Listing::default(), View::Board),
            (self.pair.is_some(), View::Agreement),
        ];
        self.view.or(implied.into_iter().find(|it| it.0).map(|it| it.1)).unwrap_or(View::Evidence)
    }

    /// The kind of change that is being made, if any is.
    pub fn changed(&self) -> Option<Shake> {
        let kinds = [
            (self.noise.most() > 0, Shake::Noise),
            (!self.added.is_empty(), Shake::Weak),
            (!self.withdrawn.is_empty(), Shake::Withdraw),
        ];
        kinds.into_iter().find(|&(is_made, _)| is_made).map(|(_, shake)| shake)
    }

    /// Makes one kind of change in place of the last of its kind.
    pub fn make(&mut self, change: Change) {
        self.shake = Some(change.kind());
        match change {
            Change::Noise(noise) => self.noise = noise,
            Change::Withdraw(models) => self.withdrawn = models,
            Change::Weak(models) => self.added = models,
        }
    }

    /// The change of one kind that is being made.
    pub fn change(&self, shake: Shake) -> Change {
        match shake {
            Shake::Noise => Change::Noise(self.noise.clone()),
            Shake::Withdraw => Change::Withdraw(self.withdrawn.clone()),
            Shake::Weak => Change::Weak(self.added.clone()),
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
