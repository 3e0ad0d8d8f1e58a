//! A picture with its summary and its table.

use crate::plots::Plot;
use crate::{Scene, Table};

/// What choosing a row of a chart means.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Pick {
    Model(usize),
    Tasks(usize, usize),
    Board(String),
}

impl Pick {
    /// Tells the visitor that it can be done.
    pub const fn hint(&self) -> &'static str {
        match self {
            Self::Model(_) => "Choose a model to follow it.",
            Self::Tasks(..) => "Choose a cell to see the models behind it.",
            Self::Board(_) => "Choose a board to open it.",
        }
    }
}

/// Each mark in the picture belongs to a row of the table.
#[derive(Debug, Clone, PartialEq)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// What it says, or how to read it, in a sentence.
    pub summary: String,
    /// Its numbers.
    pub table: Table,
    /// For each row of the table, if rows can be chosen.
    pub picks: Vec<Option<Pick>>,
    pub plot: Plot,
}

impl Chart {
    /// As it is saved: about the width of a paper's page.
    pub fn figure(&self) -> Scene {
        self.scene(if self.plot.picture.is_wide() { 760.0 } else { 520.0 }, None)
    }

    /// Lays it out `width` pixels wide and as high as it needs, with row `focus` marked.
    pub fn scene(&self, width: f64, focus: Option<usize>) -> Scene {
        self.plot.picture.scene(width, focus)
    }
}
