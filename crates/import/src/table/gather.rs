//! Collects a table's cells into series. What is wrong with a cell is kept until it is known whether its column counts.

use super::cell::{self, Cell, Number};
use super::frame::Frame;
use crate::found::{Aside, Score, Series, quote};

/// A series as it stands in the table.
#[derive(Default)]
pub struct Draft {
    pub series: Series,
    pub numbers: usize,
    pub texts: usize,
    /// The first cell that is not a number.
    pub fault: Option<String>,
    /// For each kind of assumption, the first cell that needed it.
    pub assumed: [Option<String>; 3],
}

#[derive(Default)]
pub struct Gathered {
    pub models: Vec<String>,
    pub drafts: Vec<Draft>,
    pub warnings: Vec<String>,
}

impl Draft {
    pub fn new(task: impl Into<String>, metric: impl Into<String>) -> Self {
        Self { series: Series::new(task, metric), ..Self::default() }
    }

    /// A column that only labels the others.
    pub fn label(frame: &Frame, column: usize) -> Self {
        let heading = frame.heading(column);
        let aside = crate::names::aside(&heading).or(Some(Aside::Text));
        Self { series: Series { aside, ..Series::new(heading, "") }, ..Self::default() }
    }

    /// Takes one cell as the score of `model`. Returns whether it was a number.
    pub fn take(&mut self, frame: &Frame, (row, column): (usize, usize), model: usize) -> bool {
        let text = frame.text(row, column);
        let fault = |cause: &str| frame.fault(row, column, &format!("{} {cause}", quote(text)));
        match cell::read(text, frame.decimal) {
            Cell::Gap => return false,
            Cell::Text => {
                self.texts += 1;
                self.fault.get_or_insert_with(|| fault("is not a number. Leave the cell empty for a gap"));
                return false;
            }
            Cell::Ambiguous => {
                let cause = "may have a decimal comma or a comma between thousands. Say which decimal mark the file uses (--decimal)";
                self.fault.get_or_insert_with(|| fault(cause));
            }
            Cell::Number(Number { value, error, percent, grouped, bracket, .. }) => {
                self.series.set(model, Score { value, error, items: None });
                self.series.percent |= percent;
                for (first, _) in
                    self.assumed.iter_mut().zip([error.is_some(), grouped, bracket]).filter(|(_, needed)| *needed)
                {
                    first.get_or_insert_with(|| frame.fault(row, column, &quote(text)));
                }
            }
        }
        self.numbers += 1;
        true
    }
}

/// What each of [`Draft::assumed`] stands for.
pub const ASSUMPTIONS: [&str; 3] = [
    "What follows “±” was taken for a standard error, though it may be a deviation or half an interval",
    "A mark before three digits was taken to separate thousands, since other cells use the other mark for decimals",
    "What follows a score in brackets was passed over",
];
