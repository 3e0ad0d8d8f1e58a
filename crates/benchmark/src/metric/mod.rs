//! How right an answer is: by HELM's rules (Liang et al., 2023), surprises included, by the usual ones, or fuzzily.
//!
//! `tests/helm` holds the first kind to the values of HELM's own package.

pub mod bias;
pub mod calibration;
pub mod toxicity;

mod bias_words;
mod bleu;
mod latex;
mod number;
mod text;
mod treebank;

pub use number::final_number;
use text::{normalise, trim};

/// HELM's robustness and fairness: the mean over items of each one's lowest mark, given as `(item, mark)` for the
/// original and every perturbed copy.
pub fn worst_case(marks: impl IntoIterator<Item = (usize, f64)>) -> Option<f64> {
    let mut lowest = std::collections::BTreeMap::<usize, f64>::new();
    for (item, mark) in marks {
        lowest.entry(item).and_modify(|low| *low = low.min(mark)).or_insert(mark);
    }
    (!lowest.is_empty()).then(|| lowest.values().sum::<f64>() / lowest.len() as f64)
}

/// One of HELM's rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    /// The texts are equal once trimmed.
    ExactMatch,
    /// They are equal without case, ASCII punctuation and articles.
    QuasiExactMatch,
    /// The overlap of their sets of words.
    F1,
    /// The last numbers in the texts are equal as text, so `15.0` is not `15`.
    FinalNumber,
    /// The last boxed formulas are equal once tidied.
    Boxed,
    /// The share of its runs of four words that the reference has too.
    Bleu4,
}

impl Metric {
    /// HELM's mark for `answer`, from 0 to 1.
    pub fn mark(self, answer: &str, reference: &str) -> f64 {
        let is = |right: bool| f64::from(right && !answer.is_empty());
        match self {
            Self::ExactMatch => is(trim(answer) == trim(reference)),
            Self::QuasiExactMatch => is(normalise(answer) == normalise(reference)),
            Self::F1 => text::f1(answer, reference, false),
            Self::FinalNumber => {
                let number = final_number(answer).filter(|number| !number.is_empty());
                is(number.zip(final_number(reference)).is_some_and(|(ours, theirs)| trim(&ours) == trim(&theirs)))
            }
            Self::Boxed => latex::equivalent(answer, reference).into(),
            Self::Bleu4 => bleu::score(answer, reference, 4..=4),
        }
    }

    /// Whether `answer` gets the full mark.
    pub fn accepts(self, answer: &str, reference: &str) -> bool {
        self.mark(answer, reference) == 1.0
    }

    /// The mark under the rule that most people would expect by the same name.
    pub fn usual_mark(self, answer: &str, reference: &str) -> f64 {
        match self {
            Self::ExactMatch | Self::QuasiExactMatch => text::same_words(answer, reference).into(),
            Self::F1 => text::f1(answer, reference, true),
            Self::FinalNumber => number::same_value(number::final_value(answer), number::final_value(reference)).into(),
            Self::Boxed => latex::equal_in_value(answer, reference).into(),
            Self::Bleu4 => bleu::score(answer, reference, 1..=4),
        }
    }

    /// One less the edit distance over the longer length, on normalised texts. Saying nothing is like nothing.
    pub fn likeness(self, answer: &str, reference: &str) -> f64 {
        // The box is the same in every answer, and would make any two look alike.
        let bare = |text| if self == Self::Boxed { latex::boxed(text).unwrap_or(text) } else { text };
        let (answer, reference) = (bare(answer), bare(reference));
        match (normalise(answer), normalise(reference)) {
            (ours, theirs) if ours.is_empty() || theirs.is_empty() => text::same_words(answer, reference).into(),
            (ours, theirs) => strsim::normalized_levenshtein(&ours, &theirs),
        }
    }

    /// The names of HELM's variant and of the usual one.
    pub const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::ExactMatch => ("exact match", "match, ignoring case and punctuation"),
            Self::QuasiExactMatch => ("quasi-exact match", "match, keeping a lone “A”"),
            Self::F1 => ("F1 on sets of words", "F1 counting repeated words"),
            Self::FinalNumber => ("final number, as text", "final number, by value"),
            Self::Boxed => ("boxed formula, as text", "formula by value, boxed or not"),
            Self::Bleu4 => ("BLEU on 4-grams only", "BLEU on 1- to 4-grams"),
        }
    }

    /// What is unexpected about HELM's rule.
    pub const fn surprise(self) -> &'static str {
        match self {
            Self::ExactMatch => "A capital letter or a full stop makes a right answer wrong.",
            Self::QuasiExactMatch => "Articles are dropped, so the letter “A” matches “the”, or a lone full stop.",
            Self::F1 => "A repeated word counts once, however often it is written.",
            Self::FinalNumber => "15.0 is not 15, and a stray comma after the number counts as a number itself.",
            Self::Boxed => "0.25 is not 1/4, and two answers without a box count as equal, so we box every reference.",
            Self::Bleu4 => "Only runs of four words count, so a perfect answer of three words scores nothing.",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_rule_differs_just_where_helm_surprises() {
        for (metric, answer, reference, helm, usual) in [
            (Metric::ExactMatch, "true, false.", "True, False", 0.0, 1.0),
            (Metric::QuasiExactMatch, "the", "A", 1.0, 0.0),
            (Metric::QuasiExactMatch, "a.", "A", 1.0, 1.0),
            (Metric::F1, "no no no", "no", 1.0, 0.5),
            (Metric::FinalNumber, "15.0", "15", 0.0, 1.0),
            (Metric::FinalNumber, "15 eggs, I think", "15", 0.0, 1.0),
            (Metric::Boxed, r"\boxed{0.25}", r"\boxed{\frac14}", 0.0, 1.0),
            (Metric::Boxed, "7", r"\boxed{7}", 0.0, 1.0),
            (Metric::Boxed, "7", "8", 1.0, 0.0),
            (Metric::Bleu4, "the cat sat on a red mat", "the cat sat on the red mat today", 0.2167, 0.4238),
        ] {
            let marks = (metric.mark(answer, reference), metric.usual_mark(answer, reference));
            assert!((marks.0 - helm).abs() < 5e-5 && (marks.1 - usual).abs() < 5e-5, "{answer}: {marks:?}");
        }
    }

    #[test]
    fn likeness_counts_edits() {
        let like = |answer, reference| Metric::ExactMatch.likeness(answer, reference);
        assert_eq!([like("The Pariss!", "parist"), like("abcd", "abcd"), like("", "x")], [1.0 - 1.0 / 6.0, 1.0, 0.0]);
        assert_eq!([like("", ""), like("the", "A"), like("A", "A")], [0.0, 0.0, 1.0]);
        assert_eq!(Metric::Boxed.likeness(r"\boxed{42}", r"\boxed{43}"), 0.5);
    }
}
