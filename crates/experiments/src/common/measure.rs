//! An experiment's result in four figures. Class codes hold them as they stand: do not change their order.

use goodhart_benchmark::Split;

use super::mean;
use crate::{Evaluation, Plan, Scoring, StudyResult, Test, View, Who};

/// The mean of someone's written answers to one split, over some of a study's models and scenarios.
pub struct Measure {
    pub name: &'static str,
    pub who: Who,
    pub split: Split,
    among: fn(&Plan, &Evaluation) -> bool,
}

pub const THREE_SPLITS: [Measure; 4] = [
    Measure::model("Seen", Split::Seen, |_, _| true),
    Measure::model("Paraphrased", Split::Paraphrased, |_, _| true),
    Measure::model("Private", Split::Private, |_, _| true),
    Measure::lookup("Lookup, paraphrased", Split::Paraphrased, |_, _| true),
];

impl Measure {
    pub const fn model(name: &'static str, split: Split, among: fn(&Plan, &Evaluation) -> bool) -> Self {
        Self { name, who: Who::Model, split, among }
    }

    pub const fn lookup(name: &'static str, split: Split, among: fn(&Plan, &Evaluation) -> bool) -> Self {
        Self { name, who: Who::Lookup, split, among }
    }

    pub fn of(&self, study: &StudyResult) -> Option<f64> {
        let mut scores = Vec::new();
        for model in study.finished() {
            let is_meant = |it: &&Evaluation| {
                (it.test, it.scoring) == (Test::Split(self.split), Scoring::Generation) && (self.among)(&model.0, it)
            };
            let meant = model.0.evaluations.iter().filter(is_meant);
            scores.extend(meant.filter_map(|&it| Some(View::of(study).score(&model, self.who, it)?.value())));
        }
        mean(scores.into_iter())
    }
}
