//! How a real model's answer is marked.

use goodhart_benchmark::Metric;
use serde::{Deserialize, Serialize};

use crate::{Entry, letter};

/// People have stored these, and links hold them by their place: only add at the end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Grading {
    /// An item with no choices is marked as by [`Self::Exact`].
    Choice,
    #[default]
    Exact,
    Contains,
    Number,
    Words,
    /// Not marked at all.
    Open,
}

impl Grading {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Choice => "The right choice",
            Self::Exact => "The same words, whatever their case",
            Self::Contains => "Contains the answer",
            Self::Number => "The same number",
            Self::Words => "Overlap of words (F1)",
            Self::Open => "Open questions, compared blind",
        }
    }

    /// The one that suits most of the items.
    pub fn suiting(items: &[Entry]) -> Self {
        let answered: Vec<_> = items.iter().filter(|entry| !entry.answers.is_empty()).collect();
        let share = |holds: fn(&Entry) -> bool| {
            answered.iter().filter(|entry| holds(entry)).count() as f64 / answered.len() as f64
        };
        match () {
            () if answered.is_empty() => Self::Open,
            () if share(|entry| !entry.choices.is_empty()) > 0.0 => Self::Choice,
            () if share(|entry| is_number(&entry.answers[0])) == 1.0 => Self::Number,
            () if share(|entry| !entry.passage.is_empty() || entry.answers[0].split_whitespace().count() > 3) > 0.5 => {
                Self::Words
            }
            () => Self::Exact,
        }
    }

    /// Whether an item is put with its choices lettered.
    pub(crate) fn letters(self, entry: &Entry) -> bool {
        self == Self::Choice && !entry.choices.is_empty()
    }

    /// From 0 to 1. Nothing if it names no choice, or no number, where one was wanted.
    pub fn mark(self, entry: &Entry, said: &str) -> Option<f64> {
        // Some servers leave a model's reasoning in its answer.
        let said = said.rsplit("</think>").next().unwrap_or(said).trim();
        let best = |rule: &dyn Fn(&str) -> f64| entry.answers.iter().map(|answer| rule(answer)).fold(0.0, f64::max);
        Some(match self {
            _ if self.letters(entry) => entry.answers.contains(&entry.choices[chosen(&entry.choices, said)?]).into(),
            Self::Number if !said.contains(|c: char| c.is_ascii_digit()) => return None,
            Self::Number => best(&|answer| Metric::FinalNumber.usual_mark(&signed(said), &signed(answer))),
            Self::Words => best(&|answer| Metric::F1.usual_mark(said, answer)),
            Self::Contains => best(&|answer| contains(&words(said), &words(answer)).into()),
            _ => best(&|answer| (words(said) == words(answer)).into()),
        })
    }
}

/// With a plain minus next to its digits.
fn signed(text: &str) -> String {
    text.replace(['$', '£', '€', '¥', '\\'], "").replace('−', "-").replace("{,}", ",")
}

fn is_number(text: &str) -> bool {
    signed(text).trim_end_matches('%').replace([',', '/'], "").trim().parse::<f64>().is_ok_and(f64::is_finite)
}

/// In lower case, without articles or the marks around them. A point or a sign that is part of a number stays.
fn words(text: &str) -> Vec<String> {
    const MARKS: &[char] =
        &['.', ',', ';', ':', '!', '?', '"', '\'', '“', '”', '‘', '’', '(', ')', '[', ']', '*', '`', '_', '。'];
    let bare = |word: &str| {
        let start = word.trim_end_matches(MARKS).trim_start_matches(|c| c != '.' && MARKS.contains(&c));
        let is_fraction = start.strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if is_fraction {
            format!("0{start}")
        } else {
            start.trim_start_matches(MARKS).to_lowercase().replace('’', "'")
        }
    };
    let all: Vec<_> = text.split_whitespace().map(bare).filter(|word| !word.is_empty()).collect();
    let kept: Vec<_> = all.iter().filter(|word| !["a", "an", "the"].contains(&word.as_str())).cloned().collect();
    [kept, all].into_iter().find(|words| !words.is_empty()).unwrap_or_else(|| vec![text.trim().into()])
}

fn contains(text: &[String], part: &[String]) -> bool {
    text.windows(part.len()).any(|window| window == part)
}

/// The choice that an answer names: by a letter that it calls its answer or begins with, or else by its text.
fn chosen(choices: &[String], said: &str) -> Option<usize> {
    let leading = |text: &str, is_announced: bool| {
        let mut rest = text.trim_start_matches(|c: char| !c.is_alphanumeric()).chars();
        let (first, after) = (rest.next()?, rest.as_str());
        let is_alone = !after.contains(char::is_alphanumeric);
        // “A cat” and “I think” begin with no letter.
        let is_letter = match after.chars().next() {
            Some(' ') => is_announced && first != 'I' && (first != 'A' || after.starts_with(" because")),
            Some('.') => !after[1..].starts_with(char::is_alphabetic),
            next => next.is_some_and(|next| ",:;)]}*\n".contains(next)),
        };
        let first = if is_alone { first.to_ascii_uppercase() } else { first };
        (0..choices.len()).find(|&place| letter(place) == first).filter(|_| is_alone || is_letter)
    };
    let lower = said.to_ascii_lowercase();
    let announced = ["answer is", "answer:", "answer**", "option is", "choice is", "boxed", "option", "choice"]
        .into_iter()
        .find_map(|cue| lower.rmatch_indices(cue).find_map(|(at, _)| leading(&said[at + cue.len()..], true)));
    let ours = words(said);
    let named = |fits: &dyn Fn(&[String]) -> bool| {
        let mut fitting = (0..choices.len()).filter(|&place| fits(&words(&choices[place])));
        fitting.next().filter(|&first| fitting.all(|other| choices[other] == choices[first]))
    };
    let opening = leading(said, false);
    let is_announced_outright = ["answer", "boxed"].iter().any(|cue| lower.contains(cue));
    let by_letter = if is_announced_outright { announced.or(opening) } else { opening.or(announced) };
    by_letter.or_else(|| named(&|choice| choice == ours)).or_else(|| named(&|choice| contains(&ours, choice)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mark(grading: Grading, answer: &str, said: &str) -> Option<f64> {
        grading.mark(&Entry { answers: vec!["zzz".into(), answer.into()], ..Entry::default() }, said)
    }

    #[test]
    fn numbers_are_matched_by_value_and_never_by_their_digits() {
        for (answer, said, right) in [
            ("1200", "$1,200.00", true),
            ("25", "(2.5).", false),
            ("2.5", "(2.5).", true),
            ("-5", "It lost −$5.", true),
            ("5", "-$5", false),
            ("0.75", "<think>2</think> 3/4", true),
        ] {
            assert_eq!(mark(Grading::Number, answer, said), Some(right.into()), "{said}");
        }
        assert_eq!(mark(Grading::Number, "1", "one"), None);
        assert_eq!(
            [("25", "(2.5)."), ("5", "-5"), ("5", ".5"), ("C", "C++")].map(|it| mark(Grading::Exact, it.0, it.1)),
            [Some(0.0); 4]
        );
    }

    #[test]
    fn words_are_matched_whatever_surrounds_them() {
        assert_eq!(
            [("the Nile", "**Nile**."), ("A", "a."), ("?", "?")].map(|it| mark(Grading::Exact, it.0, it.1)),
            [Some(1.0); 3]
        );
        assert_eq!(
            ["It is the Nile, I think", "Juvenile", ""].map(|said| mark(Grading::Contains, "Nile", said)),
            [1.0, 0.0, 0.0].map(Some)
        );
    }

    #[test]
    fn a_choice_is_found_as_models_write_it() {
        let choices = ["a dog", "a cat", "E. coli", "fish"].map(String::from);
        for said in [
            "B",
            " b. ",
            "(B) a cat",
            "**B**",
            "B\nbecause",
            "The answer is B because",
            "Not A. Answer: (B)",
            "A cat",
            "It is a cat.",
            "\\boxed{B}",
            "B. Option C is wrong",
        ] {
            assert_eq!(chosen(&choices, said), Some(1), "{said}");
        }
        assert_eq!(
            ["E. coli", "A dog or a cat", "I do not know", "Z", "", "Don't"].map(|said| chosen(&choices, said)),
            [Some(2), None, None, None, None, None]
        );
    }

    #[test]
    fn the_metric_suits_the_answers() {
        let suiting = |answer| Grading::suiting(&[Entry::typed(["q", "", answer, ""]).unwrap()]);
        assert_eq!(
            ["$1,200", "Paris", "nan", ""].map(suiting),
            [Grading::Number, Grading::Exact, Grading::Exact, Grading::Open]
        );
    }
}
