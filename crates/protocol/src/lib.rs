//! What the page and its workers say to each other: settings, progress and results, as plain data.

pub mod bench;
#[cfg(feature = "boards")]
pub mod files;
#[cfg(feature = "boards")]
pub mod rank;
#[cfg(feature = "boards")]
pub mod stats;
pub mod tune;
pub mod wire;

mod compare;
mod failure;
mod message;
mod plan;
mod published;
mod result;
mod settings;
mod study;

pub use compare::{Change, Comparison};
pub use failure::Failure;
pub use message::{Event, ModelFiles, Origin, Request, Said, Stage};
pub use plan::{OVERLAP_EDGES, Paper, Plan, ROUNDS, SUSPECT_LEAKS, SUSPECTS, Test};
pub use published::{ItemSet, Published};
pub use result::{
    Answered, Baselines, CheatResult, Checkpoint, Curve, Details, ENGINE_VERSION, Finding, Loss, Transcript,
};
pub use settings::{
    Architecture, Base, CheatSettings, Device, DeviceChoice, Draft, HeldOut, Key, MOST_VARIANTS, Mode, Repository,
    Rule, Scoring, SettingError, Size, Source, quote,
};
pub use study::{Evidence, Provenance, Sitting, StudyResult, Trial};
