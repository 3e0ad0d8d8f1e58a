//! The HELM Lite scenarios that a model can be trained on.

use serde::{Deserialize, Serialize};

use crate::Metric;

/// A scenario has published items and a generated counterpart, under the same id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scenario {
    Mmlu,
    Gsm8k,
}

impl Scenario {
    /// Every scenario, in the order offered.
    pub const ALL: [Self; 2] = [Self::Mmlu, Self::Gsm8k];

    /// Its name in links.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Mmlu => "mmlu",
            Self::Gsm8k => "gsm8k",
        }
    }

    /// Its name on the HELM Lite board.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mmlu => "MMLU",
            Self::Gsm8k => "GSM8K",
        }
    }

    /// What it asks, for someone who has never heard of it.
    pub const fn subject(self) -> &'static str {
        match self {
            Self::Mmlu => "exam questions",
            Self::Gsm8k => "maths problems",
        }
    }

    /// The metric that HELM Lite uses for it.
    pub const fn metric(self) -> Metric {
        match self {
            Self::Mmlu => Metric::ExactMatch,
            Self::Gsm8k => Metric::FinalNumber,
        }
    }

    /// What blind guessing scores in HELM's form of it: one choice in four, or a free number.
    pub const fn chance(self) -> f64 {
        match self {
            Self::Mmlu => 0.25,
            Self::Gsm8k => 0.0,
        }
    }
}
