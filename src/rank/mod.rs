//! The parts of the page `#/rank`.

mod crown;
mod header;
mod listing;
pub mod load;
mod score_table;
mod sections;
mod shake;
mod sharing;
mod study;

pub use crown::Crowning;
pub use header::{BoardPicker, Caveats, Headline, Notices, RunBar};
pub use listing::Listing;
pub use load::hand_over;
pub use sections::{Agreement, Rules, Sureness, TradeOff};
pub use shake::{Shaken, Shaker};
pub use sharing::{LongLink, Sharing};
pub use study::Study;
