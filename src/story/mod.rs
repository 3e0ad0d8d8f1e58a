//! The five steps of the story. The first two are the home page, and only `parts/story` links the rest.

mod beat;
mod fix;
mod guess;
mod shake;
mod trail;

pub use beat::Beat;
pub use fix::Fix;
pub use guess::Guessing;
pub use shake::Shake;
pub use trail::{Onward, Opening, Trail};
