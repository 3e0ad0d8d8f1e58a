//! The ways of rewording a question, one kind at a time, for setting them against each other.

use super::{clause, phrases, reword};
use crate::perturb::mistyped;
use crate::random::{Purpose, stream};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paraphraser {
    /// So many per cent of the phrases that can be swapped are.
    Swaps(u32),
    /// A leading clause goes to the end, and the question before what it is about.
    Clauses,
    /// So many per cent of the longer words get a typing error.
    Noise(u32),
    /// The wordings that come with an item.
    Published,
}

impl Paraphraser {
    /// Nothing if that changes nothing, or it takes more than the text.
    pub(crate) fn apply(self, text: &str, seed: u32) -> Option<String> {
        let reworded = match self {
            Self::Swaps(strength) => reword(text, strength, seed, &phrases::RULES, false)?,
            Self::Clauses => {
                let moved = clause::moved(text).unwrap_or(text.into());
                clause::question_first(&moved).unwrap_or(moved)
            }
            Self::Noise(strength) => mistyped(text, strength, &mut stream(seed, Purpose::Paraphrase)),
            Self::Published => return None,
        };
        (reworded != text).then_some(reworded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_makes_only_its_own_changes() {
        let text = "Ann has a big box. If she sells 3 pens, how many pens are left?";
        let moved = Paraphraser::Clauses.apply(text, 1).unwrap();
        assert_eq!(moved, "How many pens are left, if she sells 3 pens? Ann has a big box.");
        let swapped = Paraphraser::Swaps(100).apply(text, 1).unwrap();
        assert_eq!(swapped, "Ann has a large box. Assuming she sells 3 pens, what number of pens are left?");
        assert_eq!(Paraphraser::Clauses.apply("Name a bird.", 1), None);
    }
}
