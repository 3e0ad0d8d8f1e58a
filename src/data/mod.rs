//! The parts of the page `#/data`.

pub mod files;

mod desk;

mod intake;
mod kept;
mod reading;

pub use desk::Desk;

pub use intake::{Intake, Outcome};
pub use kept::Kept;
pub use reading::Reading;
