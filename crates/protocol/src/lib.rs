//! What the page and its workers say to each other: settings, progress and results, as plain data.

#[cfg(feature = "boards")]
pub mod files;
#[cfg(feature = "boards")]
pub mod rank;
pub mod wire;

mod compare;
mod failure;
mod message;
mod result;
mod settings;

pub use compare::{Change, Comparison};
pub use failure::Failure;
pub use message::{Event, Origin, Request, Stage};
pub use result::{Answered, Baselines, CheatResult, Checkpoint, Curve, ENGINE_VERSION, Loss, Transcript};
pub use settings::{CheatSettings, Device, DeviceChoice, Draft, Key, SettingError, Source};
