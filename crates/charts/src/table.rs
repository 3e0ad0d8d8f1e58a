//! The numbers behind a chart, for those who cannot see it or want them exactly.

/// Text in rows and columns. The first cell of a row names it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    /// A heading for each column.
    pub header: Vec<String>,
    /// Each as long as the header.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// One row on one line: `Epoch 5 · Loss 1.2`.
    pub fn describe(&self, row: usize) -> Option<String> {
        let cells = self.header.iter().zip(self.rows.get(row)?).map(|(heading, cell)| format!("{heading} {cell}"));
        Some(cells.collect::<Vec<_>>().join(" · "))
    }
}
