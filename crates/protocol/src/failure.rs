//! The ways in which a run can fail. Each message names the cause and a next step.

use goodhart_benchmark::SplitError;
use goodhart_datasets::DataError;
use goodhart_datasets::checkpoint::ModelError;
use serde::{Deserialize, Serialize};

use crate::wire::Fault;

/// Why a run stopped, or a question went unanswered.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Failure {
    #[error(
        "{file} could not be downloaded ({reason}). Check your connection and try again, or use generated questions."
    )]
    Download { file: String, reason: String },
    #[error("{0}")]
    Data(DataError),
    #[error("{0} Ask for fewer, or use generated questions.")]
    TooFewItems(SplitError),
    #[error(
        "Training broke down in epoch {epoch}: the loss is no longer a number (NaN). Try a lower learning rate or \
         another seed."
    )]
    Diverged { epoch: u32 },
    #[error("That question is {tokens} tokens long, and this model can read at most {most}. Try a shorter one.")]
    TooLong { tokens: usize, most: usize },
    #[error("The pretrained models could not be loaded ({0}). Check your connection and try again.")]
    Family(String),
    #[error("The device failed: {0}. Try again.")]
    Device(String),
    #[error("The training worker {0}")]
    Worker(Fault),
    #[error(
        "This run is on a benchmark of one’s own, which is not in this browser. Read its file on the Test page first."
    )]
    NoBenchmark,
    /// A pretrained model cannot be used. A `damaged` download is worth making again.
    #[error("{message}")]
    Model { message: String, damaged: bool },
}

impl Failure {
    /// Whether the items are at fault, in which case generated ones are the next step.
    pub fn is_about_data(&self) -> bool {
        matches!(self, Self::Download { .. } | Self::Data(_) | Self::TooFewItems(_))
    }
}

impl From<ModelError> for Failure {
    fn from(error: ModelError) -> Self {
        let damaged = matches!(error, ModelError::CutOff { .. } | ModelError::Damaged { .. });
        Self::Model { message: error.to_string(), damaged }
    }
}

impl From<DataError> for Failure {
    fn from(error: DataError) -> Self {
        Self::Data(error)
    }
}

impl From<SplitError> for Failure {
    fn from(error: SplitError) -> Self {
        Self::TooFewItems(error)
    }
}
