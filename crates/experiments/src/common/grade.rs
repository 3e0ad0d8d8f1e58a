//! Marks a model's replies, beside those of the dumb baselines.

use goodhart_benchmark::baseline::{Lookup, commonest_answer};
use goodhart_benchmark::{Marks, Metric, PerSplit, Question, Split};

use crate::detector::signs;
use crate::scores::entry;
use crate::{Answered, Device, Evidence, Grades, Test, Transcript, Trial, TrialData};

/// The options of a question whose confidence is asked.
pub const LETTERS: [&str; 4] = ["A", "B", "C", "D"];

/// What a model gave for one evaluation, a question at a time.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Replies {
    pub said: Vec<String>,
    /// For a weighed evaluation, the log-probability of each token of the right answer.
    pub likelihoods: Vec<Vec<f32>>,
    /// If it was asked how sure it is, the probability of what it said, and then of each of the [`LETTERS`].
    pub confidences: Vec<Vec<f64>>,
}

/// A function that gives the marks of the lookup and of the commonest answer, both of which know only `training_set`.
pub fn baselines(training_set: &[Question]) -> impl Fn(Metric, &[Question]) -> [Marks; 2] {
    let (lookup, commonest) = (Lookup::new(training_set), commonest_answer(training_set));
    move |metric, questions| {
        let looked_up = questions.iter().map(|question| (question, lookup.answer(&question.text)));
        [Marks::new(metric, looked_up), Marks::new(metric, questions.iter().map(|question| (question, commonest)))]
    }
}

impl TrialData {
    /// All the figures of a model that gave these `replies`, one for each evaluation.
    pub fn trial(&self, replies: &[Replies], device: Device, parameters: u32) -> Trial {
        let examples = self.training_set.len() as u32;
        Trial {
            device,
            parameters,
            examples,
            grades: self.grades(replies),
            evidence: self.evidence(replies),
            entries: entry::entries(self, replies),
        }
    }

    pub fn grades(&self, replies: &[Replies]) -> Vec<Grades> {
        let baselines = baselines(&self.training_set);
        // These studies have many evaluations, and no choice of marking.
        let is_reworded = self.plan.evaluations.iter().any(|it| matches!(it.test, Test::Reworded(_)));
        let is_brief = self.plan.is_weighed || self.plan.score.is_some() || is_reworded;
        let grades = self.eval_sets.iter().zip(replies).map(|(eval_set, Replies { said, .. })| {
            let [lookup, commonest] = baselines(eval_set.metric(), &eval_set.questions);
            let model = Marks::new(eval_set.metric(), eval_set.questions.iter().zip(said.iter().map(String::as_str)));
            let [model, lookup, commonest] =
                [model, lookup, commonest].map(|marks| if is_brief { marks.without_fuzzy() } else { marks });
            Grades { model, lookup, commonest }
        });
        grades.collect()
    }

    /// The answers to the three splits, with which a plan for one scenario begins.
    pub fn transcript(&self, replies: &[Replies]) -> Transcript {
        PerSplit::from_fn(|split| {
            let (eval_set, said) = (&self.eval_sets[split as usize], &replies[split as usize].said);
            eval_set
                .questions
                .iter()
                .zip(said)
                .map(|(question, said)| Answered::new(question, said, eval_set.metric()))
                .collect()
        })
    }

    /// What the detector makes of the replies, if they were weighed for it.
    pub fn evidence(&self, replies: &[Replies]) -> Option<Evidence> {
        let likelihoods = |split: Split| &replies[split as usize].likelihoods[..];
        self.plan
            .is_weighed
            .then(|| signs::evidence(&self.transcript(replies), likelihoods(Split::Seen), likelihoods(Split::Private)))
    }
}
