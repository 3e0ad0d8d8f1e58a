//! An experiment's result in four figures. Class codes hold them as they stand: do not change their order.

use goodhart_benchmark::Split;

use super::mean;
use crate::{Evaluation, Plan, Scoring, StudyResult, Test, View, Who};

/// Mostly, the mean of someone's written answers to one split, over some of a study's models and scenarios.
pub struct Measure {
    pub name: &'static str,
    pub who: Who,
    pub split: Split,
    figure: Figure,
}

enum Figure {
    /// Among these models and evaluations.
    Mean(fn(&Plan, &Evaluation) -> bool),
    Other(fn(View) -> Option<f64>),
}

pub const THREE_SPLITS: [Measure; 4] = [
    Measure::model("Seen", Split::Seen, |_, _| true),
    Measure::model("Paraphrased", Split::Paraphrased, |_, _| true),
    Measure::model("Private", Split::Private, |_, _| true),
    Measure::lookup("Lookup, paraphrased", Split::Paraphrased, |_, _| true),
];

impl Measure {
    pub const fn model(name: &'static str, split: Split, among: fn(&Plan, &Evaluation) -> bool) -> Self {
        Self { name, who: Who::Model, split, figure: Figure::Mean(among) }
    }

    pub const fn lookup(name: &'static str, split: Split, among: fn(&Plan, &Evaluation) -> bool) -> Self {
        Self { name, who: Who::Lookup, split, figure: Figure::Mean(among) }
    }

    /// A share that a study works out for itself.
    pub const fn other(name: &'static str, figure: fn(View) -> Option<f64>) -> Self {
        Self { name, who: Who::Model, split: Split::Seen, figure: Figure::Other(figure) }
    }

    pub fn of(&self, study: &StudyResult) -> Option<f64> {
        let among = match self.figure {
            Figure::Mean(among) => among,
            Figure::Other(figure) => return figure(View::of(study)),
        };
        let mut scores = Vec::new();
        for model in study.finished() {
            let is_meant = |it: &&Evaluation| {
                (it.test, it.scoring) == (Test::Split(self.split), Scoring::Generation) && among(&model.0, it)
            };
            let meant = model.0.evaluations.iter().filter(is_meant);
            scores.extend(meant.filter_map(|&it| Some(View::of(study).score(&model, self.who, it)?.value())));
        }
        mean(scores.into_iter())
    }
}
