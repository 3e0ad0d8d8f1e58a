//! What any experiment leaves behind.

use std::sync::Arc;

use goodhart_benchmark::{Census, Marking, Metric, PerSplit, Question};
use serde::{Deserialize, Serialize};

use crate::tune::design::{TEST_ITEMS, TuneResult};
use crate::{CheatResult, Device, Settings, StudyResult};

/// Why each engine after the first gives other numbers. Add one whenever the same settings and data would, on the CPU:
/// for a change to the split, the paraphraser, the tokenizer, the model, the optimiser or their arithmetic.
pub(crate) const ENGINE_CHANGES: [&str; 2] = [
    "Version 2 rounds differently, and training magnifies that.",
    "Version 3 rewords some questions otherwise, so that they stay English. Its pretrained models round \
     differently, and draw other starting weights.",
];
pub const ENGINE_VERSION: u32 = 1 + ENGINE_CHANGES.len() as u32;

/// What any experiment found.
#[derive(Debug, Clone, PartialEq)]
pub enum Finding {
    Run(Arc<CheatResult>),
    Study(Arc<StudyResult>),
    Tune(Arc<TuneResult>),
}

impl Finding {
    pub fn settings(&self) -> &Settings {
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

    /// A name, and its figures or its size in brief.
    pub fn caption(&self) -> (String, String) {
        match self {
            Self::Run(run) => crate::single::verdict::caption(run),
            Self::Study(study) => super::view::caption(study),
            Self::Tune(tune) => crate::tune::report::caption(tune),
        }
    }

    /// What an export of it is about.
    pub fn subject(&self) -> String {
        let (name, size) = self.caption();
        match self {
            Self::Run(run) => format!("{name}: tests of {} questions.", run.settings.items()),
            Self::Study(_) => format!("{name}: {size}."),
            Self::Tune(_) => format!("{name}: {size} of {TEST_ITEMS} items."),
        }
    }

    pub fn is_complete(&self) -> bool {
        !matches!(self, Self::Study(study) if !study.is_complete())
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
