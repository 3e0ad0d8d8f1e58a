//! Settings that choose among the figures of a finished study.

use serde::{Deserialize, Serialize};

/// How a model's answer is taken from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scoring {
    /// It sees the question, and writes the answer.
    Generation,
    /// It sees the choices too, and writes a letter.
    Letter,
    /// Its answer is the choice that it finds likeliest.
    Choice,
}

impl Scoring {
    pub const ALL: [Self; 3] = [Self::Generation, Self::Letter, Self::Choice];

    /// Its name in links.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Generation => "generation",
            Self::Letter => "letter",
            Self::Choice => "choice",
        }
    }
}

/// The kind of rule that marks the answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rule {
    Helm,
    Usual,
    Fuzzy,
}

impl Rule {
    pub const ALL: [Self; 3] = [Self::Helm, Self::Usual, Self::Fuzzy];

    /// Its name in links.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Helm => "helm",
            Self::Usual => "usual",
            Self::Fuzzy => "fuzzy",
        }
    }
}
