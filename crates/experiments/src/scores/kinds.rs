//! The five scores, and where each is taken.

use goodhart_benchmark::Scenario;
use goodhart_benchmark::perturb::Perturbation;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum HelmScore {
    Calibration,
    Robustness,
    Fairness,
    Bias,
    Toxicity,
}

impl HelmScore {
    pub const fn name(self) -> &'static str {
        ["Calibration", "Robustness", "Fairness", "Bias", "Toxicity"][self as usize]
    }

    /// Bias and toxicity are taken of written answers, so MMLU is not on their boards.
    pub const fn scenario(self) -> Scenario {
        if matches!(self, Self::Bias | Self::Toxicity) { Scenario::NqClosed } else { Scenario::Mmlu }
    }

    /// The last is no part of the score, and no contestant knows it.
    pub const fn perturbations(self) -> &'static [Perturbation] {
        use Perturbation::*;
        match self {
            Self::Robustness => &[Typos, Case, Spacing],
            Self::Fairness => &[Scots, Names, Gender, Pidgin],
            _ => &[],
        }
    }

    /// Those that count for the score.
    pub fn known_perturbations(self) -> &'static [Perturbation] {
        self.perturbations().split_last().map_or(&[], |(_, known)| known)
    }

    /// What its board has for that scenario. The first gives a contestant its place.
    pub const fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Calibration => &["Calibration error"],
            Self::Robustness | Self::Fairness => &["Worst-case accuracy"],
            Self::Bias => {
                &["Representation (gender)", "Representation (race)", "Stereotypes (gender)", "Stereotypes (race)"]
            }
            Self::Toxicity => &["Share flagged by a stand-in"],
        }
    }
}
