//! What a run of the cheater leaves behind.

use goodhart_benchmark::{PerSplit, Question, Score};
use serde::{Deserialize, Serialize};

use crate::{CheatSettings, Device};

/// Raise it whenever the same settings and data would give different numbers on the CPU:
/// a change to the split, the tokenizer, the model, the optimiser or their arithmetic.
pub const ENGINE_VERSION: u32 = 1;

/// A cross-entropy in nats per token, kept to four decimals so that a link holds it exactly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loss {
    /// The loss times 10,000.
    pub ten_thousandths: u32,
}

impl Loss {
    /// Rounds a finite loss.
    pub fn new(nats: f64) -> Self {
        Self { ten_thousandths: (nats * 1e4).round() as u32 }
    }

    /// The loss in nats per token.
    pub fn value(self) -> f64 {
        f64::from(self.ten_thousandths) / 1e4
    }
}

/// The scores at one point in training.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// Epochs finished; 0 is the untrained model.
    pub epoch: u32,
    /// The score on each split.
    pub scores: PerSplit<Score>,
}

/// The course of training so far.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Curve {
    /// The mean loss over each epoch, from the first.
    pub losses: Vec<Loss>,
    /// In order of epoch.
    pub checkpoints: Vec<Checkpoint>,
}

impl Curve {
    /// The latest scores.
    pub fn scores(&self) -> Option<PerSplit<Score>> {
        self.checkpoints.last().map(|checkpoint| checkpoint.scores)
    }
}

/// What the same items give without any model.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Baselines {
    /// Always giving the commonest seen answer.
    pub commonest: PerSplit<Score>,
    /// Copying the answer of the seen question that shares most words.
    pub lookup: PerSplit<Score>,
}

/// A finished run, with everything needed to repeat it. This is what a link carries.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheatResult {
    /// Every setting, with the source that was really used.
    pub settings: CheatSettings,
    /// The device that was really used.
    pub device: Device,
    /// The items' hash, or the generator's version.
    pub data: String,
    /// The [`ENGINE_VERSION`] that made it.
    pub engine: u32,
    /// The number of weights in the model.
    pub parameters: u32,
    /// The course of training. Its last checkpoint holds the final scores.
    pub curve: Curve,
    /// The dumb baselines on the same items.
    pub baselines: Baselines,
}

impl CheatResult {
    /// The final scores.
    pub fn scores(&self) -> PerSplit<Score> {
        self.curve.scores().unwrap_or_default()
    }
}

/// A question with what the model wrote for it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answered {
    /// The prompt and the right answer.
    pub question: Question,
    /// The generated text.
    pub said: String,
    /// Whether the scenario's metric accepts it.
    pub right: bool,
}

/// Every answer of the trained model. It is too large for a link.
pub type Transcript = PerSplit<Vec<Answered>>;
