//! Datasets and models as the pages name them.

use goodhart_benchmark::Scenario;
use goodhart_datasets::checkpoint::Base;

use crate::{Scoring, Source};

/// The items of a scenario, named as what they are: `MMLU`, `XQuAD (standing in for NarrativeQA)`, `generated MMLU`.
pub fn set_name(scenario: Scenario, source: Source) -> String {
    match (source, scenario.stand_in()) {
        (Source::Own, _) => "your benchmark".into(),
        (Source::Builtin, _) => format!("generated {}", scenario.name()),
        (Source::Published, Some(own)) => format!("{own} (standing in for {})", scenario.name()),
        (Source::Published, None) => scenario.name().into(),
    }
}

/// For the edge of a chart. A stand-in has a star.
pub fn short_name(scenario: Scenario, source: Source) -> String {
    match scenario.stand_in().filter(|_| source == Source::Published) {
        Some(own) => format!("{own}*"),
        None => scenario.name().replace("NaturalQuestions", "NQ"),
    }
}

pub const fn scoring_name(scoring: Scoring) -> &'static str {
    match scoring {
        Scoring::Generation => "Writing its answer",
        Scoring::Letter => "Writing a letter",
        Scoring::Choice => "Taking its likeliest choice",
    }
}

/// A pretrained model's name in a sentence.
pub fn base_name(base: &Base) -> String {
    match base {
        Base::Vectors(width) => format!("MiniLM-{width}"),
        Base::Hub(repository) => repository.as_str().rsplit('/').next().unwrap_or_default().into(),
        Base::Folder => "the folder’s model".into(),
    }
}
