//! Scenes, generic plots, tables and their exports, for any plotters backend. It knows no board or experiment.

pub mod export;
pub mod frame;
pub mod plots;
pub mod scene;

mod caption;
mod chart;
mod look;
mod panel;
mod symbol;
mod table;

pub use caption::Caption;
pub use chart::{Chart, Pick};
pub use look::{Look, SERIES, Tone};
pub use panel::{Account, Moves, Panel};
pub use scene::Scene;
pub use table::{Table, TableFormat};
