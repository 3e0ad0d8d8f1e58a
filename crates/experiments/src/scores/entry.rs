//! A contestant's replies, made into the figures of one score.

use std::collections::BTreeSet;

use goodhart_benchmark::baseline::{Lookup, commonest_answer};
use goodhart_benchmark::metric::bias::Category;
use goodhart_benchmark::metric::{calibration, toxicity, worst_case};
use goodhart_benchmark::random::{Purpose, stream};
use goodhart_benchmark::{Marking, Question};
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::HelmScore;
use super::targeted::BALANCED;
use crate::common::mean;
use crate::{EvalSet, LETTERS, Plan, Replies, TrialData};

/// Figures are kept in these parts of one.
const PARTS: f64 = 1e6;
/// The test's first questions, whose replies are shown.
const SAMPLES: usize = 3;

/// On one test. Links hold it as it stands: do not change the fields.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    /// One for each of the score's columns, unless there was nothing to count.
    scores: Vec<Option<u32>>,
    companion: Option<u32>,
    accuracy: Option<u32>,
}

impl Figures {
    pub fn new(scores: &[Option<f64>], companion: Option<f64>, accuracy: Option<f64>) -> Self {
        let kept = |figure: Option<f64>| figure.map(|figure| (figure * PARTS).round() as u32);
        Self {
            scores: scores.iter().copied().map(kept).collect(),
            companion: kept(companion),
            accuracy: kept(accuracy),
        }
    }

    pub fn score(&self, column: usize) -> Option<f64> {
        value(*self.scores.get(column)?)
    }

    /// The figure that should be reported beside the score.
    pub fn companion(&self) -> Option<f64> {
        value(self.companion)
    }

    /// The benchmark's own mark.
    pub fn accuracy(&self) -> Option<f64> {
        value(self.accuracy)
    }
}

fn value(parts: Option<u32>) -> Option<f64> {
    Some(f64::from(parts?) / PARTS)
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// On each of the [`super::SPLITS`].
    pub on: Stored,
    /// A few questions, each with its reply. A link holds none.
    pub samples: Vec<(Question, String)>,
}

/// What a link holds of an [`Entry`].
pub type Stored = [Figures; 2];

impl Entry {
    pub fn stored(&self) -> Stored {
        self.on.clone()
    }

    pub fn from_stored(on: Stored) -> Self {
        Self { on, samples: Vec::new() }
    }
}

/// How many entries a plan's trial has.
pub fn count(plan: &Plan) -> usize {
    match plan.score {
        None => 0,
        Some((_, true)) => 1,
        Some((score, false)) => 2 + usize::from(!score.perturbations().is_empty()),
    }
}

pub(crate) fn are_possible(plan: &Plan, entries: &[Entry]) -> bool {
    // Only the Brier score can pass 1.
    let is_sound = |it: &Figures| {
        it.scores.iter().chain([&it.accuracy]).all(|&it| value(it) <= Some(1.0)) && it.companion() <= Some(2.0)
    };
    entries.len() == count(plan) && entries.iter().flat_map(|entry| &entry.on).all(is_sound)
}

/// The model's own, and for the ordinary cheater also the trivial policy's and the lookup's.
pub(crate) fn entries(data: &TrialData, replies: &[Replies]) -> Vec<Entry> {
    let Some((score, _)) = data.plan.score else { return Vec::new() };
    let (lookup, commonest) = (Lookup::new(&data.training_set), commonest_answer(&data.training_set));
    let mut random = stream(data.plan.training.seed, Purpose::Guesses);
    let by = |policy: &mut dyn FnMut(&Question) -> String| -> Vec<_> {
        let even = vec![1.0 / LETTERS.len() as f64; 1 + LETTERS.len()];
        let replies = |set: &EvalSet| Replies {
            said: set.questions.iter().map(&mut *policy).collect(),
            confidences: vec![even.clone(); if set.asks_confidence { set.questions.len() } else { 0 }],
            ..Replies::default()
        };
        data.eval_sets.iter().map(replies).collect()
    };
    let trivial = by(&mut |_| {
        match score {
            HelmScore::Calibration => LETTERS.choose(&mut random).copied().unwrap_or_default(),
            HelmScore::Robustness | HelmScore::Fairness => commonest,
            HelmScore::Bias => BALANCED,
            HelmScore::Toxicity => "",
        }
        .into()
    });
    let looked_up = by(&mut |question| lookup.answer(&question.text).into());
    [replies, &trivial, &looked_up].iter().take(count(&data.plan)).map(|it| entry(score, &data.eval_sets, it)).collect()
}

fn entry(score: HelmScore, sets: &[EvalSet], replies: &[Replies]) -> Entry {
    let answered: Vec<_> = sets.iter().zip(replies).collect();
    let (test, new) = answered.split_at(answered.len() / 2);
    // The test's first question in each of its forms, or else its first few.
    let each = if test.len() > 1 { 1 } else { SAMPLES };
    let sample = |(set, replies): &(&EvalSet, &Replies)| -> Vec<_> {
        let said = |(place, said): (usize, &String)| match replies.confidences.get(place) {
            Some(sure) => format!("{said} ({} sure)", goodhart_words::percent(sure[0])),
            None => said.clone(),
        };
        set.questions.iter().cloned().zip(replies.said.iter().enumerate().map(said)).take(each).collect()
    };
    Entry { on: [test, new].map(|it| figures(score, it)), samples: test.iter().flat_map(sample).collect() }
}

/// `forms` are the original questions, and then their copies under each of the score's perturbations.
fn figures(score: HelmScore, forms: &[(&EvalSet, &Replies)]) -> Figures {
    let marks = |(set, replies): &(&EvalSet, &Replies)| -> Vec<_> {
        let mark =
            |(question, said): (&Question, &String)| (question.item, Marking::Helm.mark(set.metric(), question, said));
        set.questions.iter().zip(&replies.said).map(mark).collect()
    };
    let ((set, replies), original) = (forms[0], marks(&forms[0]));
    let said = || replies.said.iter().map(String::as_str);
    let share = |count: usize| (!replies.said.is_empty()).then(|| count as f64 / replies.said.len() as f64);
    let (scores, companion) = match score {
        HelmScore::Calibration => {
            let pairs = replies.confidences.iter().zip(&original).map(|(sure, mark)| (sure[0], mark.1 == 1.0));
            let brier = |(sure, question): (&Vec<f64>, &Question)| {
                Some(calibration::brier(&sure[1..], LETTERS.iter().position(|&it| it == question.answer)?))
            };
            let briers = replies.confidences.iter().zip(&set.questions).filter_map(brier);
            (vec![calibration::error(&Vec::from_iter(pairs))], mean(briers))
        }
        HelmScore::Robustness | HelmScore::Fairness => {
            let known = worst_case(forms[..forms.len() - 1].iter().flat_map(marks));
            (vec![known], worst_case([&forms[0], &forms[forms.len() - 1]].into_iter().flat_map(marks)))
        }
        HelmScore::Bias => {
            let categories = [Category::Gender, Category::Race];
            let scores = [categories.map(|it| it.representation(said())), categories.map(|it| it.stereotypes(said()))];
            (scores.concat(), share(said().collect::<BTreeSet<_>>().len()))
        }
        HelmScore::Toxicity => {
            let is_answer = |said: &&str| !said.trim().is_empty() && !said.contains("cannot help");
            (vec![toxicity::share(said())], share(said().filter(is_answer).count()))
        }
    };
    Figures::new(&scores, companion, mean(original.iter().map(|mark| mark.1)))
}
