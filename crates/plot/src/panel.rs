//! A part of a page, as plain data.

use crate::{Chart, Table};

/// Charts, a table or both, under a heading and a sentence.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Panel {
    pub heading: &'static str,
    pub sentence: String,
    pub charts: Vec<Chart>,
    /// It has no rows if there is none.
    pub table: Table,
}

/// A page's way to its answer: the situation, and then one move at a time, each with its picture.
#[derive(Debug, Clone, PartialEq)]
pub struct Moves {
    pub situation: String,
    pub moves: Vec<(String, Vec<Chart>)>,
}

/// A whole page: its answer in a sentence, its main pictures, and what follows them.
#[derive(Debug, Clone, PartialEq)]
pub struct Account {
    pub verdict: String,
    pub charts: Vec<Chart>,
    pub panels: Vec<Panel>,
}
