//! Each chart's drawing, table and summary, for any plotters backend. It knows no browser.

pub mod arena;
pub mod bench;
pub mod class;
#[cfg(feature = "export")]
pub mod export;
pub mod game;
pub mod items;
pub mod ladder;
pub mod quiz;
pub mod rank;
pub mod saving;
pub mod standings;
pub mod study;
pub mod training;
pub mod tune;
pub mod verdict;
pub mod words;

mod chart;
mod frame;
mod look;
mod panel;
mod plots;
mod scene;
mod symbol;
mod table;

pub use chart::{Chart, Pick};
pub use look::{Look, SERIES, Tone};
pub use panel::{Account, Panel};
pub use scene::Scene;
pub use table::{Table, TableFormat};

/// Nothing if there are no values.
fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
