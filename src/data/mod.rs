//! The parts of the page `#/data`.

mod desk;
mod files;
mod intake;
mod kept;
mod reading;

pub use desk::Desk;
pub use files::path_of;
pub use intake::{Intake, Outcome};
pub use kept::Kept;
pub use reading::Reading;
