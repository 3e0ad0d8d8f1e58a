//! What a single run leaves behind.

use goodhart_benchmark::{Census, Marks, PerSplit, Score};
use serde::{Deserialize, Serialize};

use crate::{Device, Settings};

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
    pub settings: Settings,
    /// The device that was really used.
    pub device: Device,
    /// The items' hash, or the generator's version.
    pub data: String,
    /// The [`crate::ENGINE_VERSION`] that made it.
    pub engine: u32,
    /// The number of weights in the model.
    pub parameters: u32,
    /// The course of training. Its last checkpoint holds the final scores.
    pub curve: Curve,
    /// The dumb baselines on the same items.
    pub baselines: Baselines,
    /// Results of version 1 have none.
    pub details: Option<Details>,
    pub twins: Twins,
}

impl CheatResult {
    /// The final scores.
    pub fn scores(&self) -> PerSplit<Score> {
        self.curve.scores().unwrap_or_default()
    }

    /// The final scores as the scenario's real board would mark them, if the result has those.
    pub fn board_scores(&self) -> Option<PerSplit<Score>> {
        if self.settings.scenario().is_lettered() { self.twins.lettered } else { Some(self.scores()) }
    }
}

/// The final scores of models like the cheater that differ in one way. Links hold it as it stands: do not change the
/// fields.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Twins {
    /// It sees the choices and writes a letter, where HELM marks that.
    pub lettered: Option<PerSplit<Score>>,
    /// It knows no paraphrases, where the cheater does.
    pub unaware: Option<PerSplit<Score>>,
}

/// More about a run's items and its final answers. Links hold it as it stands: do not change the fields.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub census: Census,
    pub marks: PerSplit<Marks>,
}
