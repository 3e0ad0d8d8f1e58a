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
