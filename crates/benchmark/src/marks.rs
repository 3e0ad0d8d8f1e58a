//! A test marked by every rule at once, so that the rule can be chosen afterwards.

use serde::{Deserialize, Serialize};

use crate::{Metric, Question, Score};

/// The least likeness that fuzzy matching accepts, in twentieths: from 0.5 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Threshold(u8);

impl Threshold {
    const LEAST: u8 = 10;
    const MOST: u8 = 20;

    /// Nothing unless `value` is a multiple of 0.05 from 0.5 to 1.
    pub fn new(value: f64) -> Option<Self> {
        Self::all().find(|threshold| (threshold.value() - value).abs() < 1e-9)
    }

    pub fn value(self) -> f64 {
        f64::from(self.0) / f64::from(Self::MOST)
    }

    fn all() -> impl Iterator<Item = Self> {
        (Self::LEAST..=Self::MOST).map(Self)
    }
}

impl Default for Threshold {
    fn default() -> Self {
        Self(16)
    }
}

/// Which kind of rule marks the answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Marking {
    Helm,
    Usual,
    Fuzzy(Threshold),
}

impl Marking {
    /// The mark of one answer, from 0 to 1.
    pub fn mark(self, metric: Metric, question: &Question, said: &str) -> f64 {
        question.best(|reference| match self {
            Self::Helm => metric.mark(said, reference),
            Self::Usual => metric.usual_mark(said, reference),
            Self::Fuzzy(threshold) => passes(metric.likeness(said, reference), threshold).into(),
        })
    }
}

fn passes(likeness: f64, threshold: Threshold) -> bool {
    likeness >= threshold.value() - 1e-9
}

/// The marks of one test. Links hold these as they stand: do not change the fields.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    total: u32,
    /// In thousandths of a mark, like `usual`.
    helm: u32,
    usual: u32,
    /// How many answers pass each threshold and no higher one, where any do.
    near: Vec<(Threshold, u32)>,
}

impl Marks {
    /// Marks what was said to each question.
    pub fn new<'a>(metric: Metric, answers: impl IntoIterator<Item = (&'a Question, &'a str)>) -> Self {
        let mut marks = Self::default();
        for (question, said) in answers {
            let points = |marking: Marking| Score::points_for(marking.mark(metric, question, said));
            marks.total += 1;
            marks.helm += points(Marking::Helm);
            marks.usual += points(Marking::Usual);
            let likeness = question.best(|reference| metric.likeness(said, reference));
            if let Some(highest) = Threshold::all().take_while(|&threshold| passes(likeness, threshold)).last() {
                match marks.near.binary_search_by_key(&highest, |&(threshold, _)| threshold) {
                    Ok(place) => marks.near[place].1 += 1,
                    Err(place) => marks.near.insert(place, (highest, 1)),
                }
            }
        }
        marks
    }

    pub fn score(&self, marking: Marking) -> Score {
        match marking {
            Marking::Helm => Score { points: self.helm, total: self.total },
            Marking::Usual => Score { points: self.usual, total: self.total },
            Marking::Fuzzy(threshold) => {
                let passed = self.near.iter().filter(|near| near.0 >= threshold).map(|near| near.1);
                Score::count(passed.fold(0, u32::saturating_add), self.total)
            }
        }
    }

    /// Without the fuzzy counts, for a study that does not show them and whose link they would double.
    pub fn without_fuzzy(self) -> Self {
        Self { near: Vec::new(), ..self }
    }

    /// Questions asked.
    pub fn total(&self) -> u32 {
        self.total
    }

    /// Whether marking could have given these numbers.
    pub fn is_possible(&self) -> bool {
        let markings = [Marking::Helm, Marking::Usual, Marking::Fuzzy(Threshold(Threshold::LEAST))];
        markings.iter().all(|&marking| self.score(marking).is_possible())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_pass_gives_every_rule_and_threshold() {
        let question = Question { answer: "green".into(), also: vec!["pale jade".into()], ..Question::default() };
        let marks = Marks::new(Metric::F1, ["green", "greed", "jade jade", "blue"].map(|said| (&question, said)));
        let fuzzy = |value| Marking::Fuzzy(Threshold::new(value).unwrap());
        let points = [Marking::Helm, Marking::Usual, fuzzy(0.5), fuzzy(0.8), fuzzy(0.85), fuzzy(1.0)]
            .map(|marking| marks.score(marking).points);
        assert_eq!(points, [1667, 1500, 3000, 2000, 1000, 1000]);
        assert!(marks.is_possible() && !Marks { total: 2, ..marks }.is_possible());
    }

    #[test]
    fn a_threshold_is_a_whole_step() {
        assert_eq!([0.45, 0.82, 1.05, f64::NAN].map(Threshold::new), [None; 4]);
        assert_eq!(Threshold::new(0.8), Some(Threshold::default()));
    }
}
