//! The numbers behind a chart, for those who cannot see it or want them exactly.

use serde::{Deserialize, Serialize};

/// Text in rows and columns. The first cell of a row names it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// A heading for each column.
    pub header: Vec<String>,
    /// Each as long as the header.
    pub rows: Vec<Vec<String>>,
}

/// What a table can be saved as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter)]
pub enum TableFormat {
    Csv,
    Markdown,
    Latex,
}

impl TableFormat {
    /// Its name, and how a file's name ends.
    pub const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Csv => ("CSV", "csv"),
            Self::Markdown => ("Markdown", "md"),
            Self::Latex => ("LaTeX", "tex"),
        }
    }
}

impl Table {
    /// No rows yet.
    pub fn new<T: Into<String>>(header: impl IntoIterator<Item = T>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub fn with_rows(self, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self { rows: rows.into_iter().collect(), ..self }
    }

    /// One row on one line: `Epoch: 5 · Loss: 1.2`.
    pub fn describe(&self, row: usize) -> Option<String> {
        let cells = self.header.iter().zip(self.rows.get(row)?).map(|(heading, cell)| format!("{heading}: {cell}"));
        Some(cells.collect::<Vec<_>>().join(" · "))
    }
}
