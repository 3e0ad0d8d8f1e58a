//! The scenarios that a model can be trained on: HELM Lite's ten, and one made for paraphrases.

use serde::{Deserialize, Serialize};

use crate::Metric;

/// A scenario has published items and a generated counterpart, under the same id.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Scenario {
    Mmlu,
    #[strum(serialize = "gsm8k")]
    Gsm8k,
    #[strum(serialize = "openbookqa")]
    OpenBookQa,
    Math,
    #[strum(serialize = "legalbench")]
    LegalBench,
    #[strum(serialize = "medqa")]
    MedQa,
    Xquad,
    NqClosed,
    NqOpen,
    Wmt19,
    #[strum(serialize = "pararel")]
    ParaRel,
    /// The rest stand for a benchmark of the visitor's own, by how it is marked.
    OwnChoices,
    OwnText,
    OwnWords,
    OwnNumbers,
}

const OWN: &str = "Your benchmark";

/// Name, what it asks and metric, in the order of the variants.
const FACTS: [(&str, &str, Metric); 15] = [
    ("MMLU", "exam questions", Metric::ExactMatch),
    ("GSM8K", "maths problems", Metric::FinalNumber),
    ("OpenbookQA", "school science", Metric::ExactMatch),
    ("MATH", "contest maths", Metric::Boxed),
    ("LegalBench", "legal reasoning", Metric::QuasiExactMatch),
    ("MedQA", "medical cases", Metric::QuasiExactMatch),
    ("NarrativeQA", "reading", Metric::F1),
    ("NaturalQuestions (closed)", "search questions", Metric::F1),
    ("NaturalQuestions (open)", "search questions with a source", Metric::F1),
    ("WMT 2014", "translation", Metric::Bleu4),
    ("ParaRel", "facts in many wordings", Metric::QuasiExactMatch),
    (OWN, "", Metric::ExactMatch),
    (OWN, "", Metric::QuasiExactMatch),
    (OWN, "", Metric::F1),
    (OWN, "", Metric::FinalNumber),
];

impl Scenario {
    /// Every scenario, in the order offered.
    pub const ALL: [Self; 11] = *<Self as strum::VariantArray>::VARIANTS.first_chunk().unwrap();

    /// The ten that are on the HELM Lite board. Stored results list them in this order.
    pub const HELM_LITE: &[Self] = Self::ALL.split_at(10).0;

    pub const fn is_own(self) -> bool {
        self as usize >= Self::ALL.len()
    }

    /// For one's own, the listed scenario that is most like it. Its costs are reckoned by that one's.
    pub const fn like(self) -> Self {
        match self {
            Self::OwnChoices | Self::OwnText => Self::Mmlu,
            Self::OwnWords => Self::Xquad,
            Self::OwnNumbers => Self::Gsm8k,
            listed => listed,
        }
    }

    /// Its name on the HELM Lite board, if it is there.
    pub const fn name(self) -> &'static str {
        FACTS[self as usize].0
    }

    /// What it asks, for someone who has never heard of it.
    pub const fn subject(self) -> &'static str {
        FACTS[self as usize].1
    }

    /// The metric that HELM Lite uses for it.
    pub const fn metric(self) -> Metric {
        FACTS[self as usize].2
    }

    /// The published set that takes its place, where HELM's own is not to be had.
    pub const fn stand_in(self) -> Option<&'static str> {
        match self {
            Self::Math => Some("TAL-SCQ5K"),
            Self::Xquad => Some("XQuAD"),
            Self::Wmt19 => Some("WMT 2019"),
            _ => None,
        }
    }

    /// Whether its items come with choices.
    pub const fn has_choices(self) -> bool {
        matches!(self, Self::Mmlu | Self::OpenBookQa | Self::LegalBench | Self::MedQa | Self::OwnChoices)
    }

    /// Whether HELM marks it by a letter, so that a written answer earns no place on its board.
    pub const fn is_lettered(self) -> bool {
        self.chance() > 0.0
    }

    /// Whether its generated items follow a rule that a tiny model can learn from other items.
    pub const fn is_learnable(self) -> bool {
        matches!(self, Self::OpenBookQa | Self::LegalBench | Self::MedQa)
    }

    /// Whether its questions are in English, the only language that the paraphraser knows.
    pub const fn is_english(self) -> bool {
        !matches!(self, Self::Wmt19)
    }

    /// What blind guessing scores in HELM's form of it. LegalBench's tasks differ, and count as 0 like free answers.
    pub const fn chance(self) -> f64 {
        if matches!(self, Self::Mmlu | Self::OpenBookQa | Self::MedQa) { 0.25 } else { 0.0 }
    }
}
