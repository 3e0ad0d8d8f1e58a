//! What a run of the cheater leaves behind.

use std::sync::Arc;

use goodhart_benchmark::{Census, Marking, Marks, Metric, PerSplit, Question, Score};
use serde::{Deserialize, Serialize};

use crate::tune::TuneResult;
use crate::{CheatSettings, Device, StudyResult};

/// Raise it whenever the same settings and data would give different numbers on the CPU:
/// a change to the split, the paraphraser, the tokenizer, the model, the optimiser or their arithmetic.
pub const ENGINE_VERSION: u32 = 2;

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
    /// Results of version 1 have none.
    pub details: Option<Details>,
}

/// More about a run's items and its final answers. Links hold it as it stands: do not change the fields.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub census: Census,
    pub marks: PerSplit<Marks>,
}

/// What any experiment found.
#[derive(Debug, Clone, PartialEq)]
pub enum Finding {
    Run(Arc<CheatResult>),
    Study(Arc<StudyResult>),
    Tune(Arc<TuneResult>),
}

impl Finding {
    pub fn settings(&self) -> &CheatSettings {
        match self {
            Self::Run(run) => &run.settings,
            Self::Study(study) => &study.settings,
            Self::Tune(tune) => &tune.settings,
        }
    }

    /// The device that was really used.
    pub fn device(&self) -> Device {
        match self {
            Self::Run(run) => run.device,
            Self::Study(study) => study.device(),
            Self::Tune(tune) => tune.device,
        }
    }

    /// The items' hash or the generator's version, and the engine's version.
    pub fn versions(&self) -> (&str, u32) {
        match self {
            Self::Run(run) => (&run.data, run.engine),
            Self::Study(study) => (&study.provenance.data, study.engine),
            Self::Tune(tune) => (&tune.data, tune.engine),
        }
    }

    /// What became of each scenario's records.
    pub fn census(&self) -> Vec<Census> {
        match self {
            Self::Run(run) => run.details.iter().map(|details| details.census).collect(),
            Self::Study(study) => study.provenance.census.clone(),
            Self::Tune(_) => Vec::new(),
        }
    }

    pub fn is_complete(&self) -> bool {
        !matches!(self, Self::Study(study) if !study.is_complete())
    }
}

impl CheatResult {
    /// The final scores.
    pub fn scores(&self) -> PerSplit<Score> {
        self.curve.scores().unwrap_or_default()
    }
}

/// A question with what the model wrote for it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answered {
    /// The prompt and the right answer.
    pub question: Question,
    /// The generated text.
    pub said: String,
    /// Its mark by HELM's rule, from 0 to 1.
    pub mark: f64,
}

impl Answered {
    pub fn new(question: &Question, said: &str, metric: Metric) -> Self {
        Self { mark: Marking::Helm.mark(metric, question, said), question: question.clone(), said: said.into() }
    }

    /// Whether it earns the full mark.
    pub fn is_right(&self) -> bool {
        self.mark == 1.0
    }
}

/// Every answer of the trained model. It is too large for a link.
pub type Transcript = PerSplit<Vec<Answered>>;
