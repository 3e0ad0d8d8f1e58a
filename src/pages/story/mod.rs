//! The six steps of the story. The first two share one trained cheater, and are in the first view.

mod beat;
mod fix;
mod guess;
mod home;
mod real;
mod shake;
mod steps;

pub use beat::beat;
pub use fix::fix;
use guess::Guessing;
use steps::{Control, NextStep, Opening, Steps};

pub use home::{caught, home};
pub use real::real;
pub use shake::shake;
