//! Each chart's drawing, table and summary, for any plotters backend. It knows no browser.

pub mod standings;
pub mod training;
pub mod verdict;
pub mod words;

mod line;
mod look;
mod table;

pub use line::LineChart;
pub use look::Look;
pub use table::Table;
