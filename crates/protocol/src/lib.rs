//! What the page and its workers say to each other: settings, progress and results, as plain data.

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
