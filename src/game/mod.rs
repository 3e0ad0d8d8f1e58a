//! The pieces of `#/game`. Only `parts/fix` links them.

mod controls;
mod table;

pub use controls::Controls;
pub use table::Table;
