//! Marks a model's replies, beside those of the dumb baselines.

use goodhart_benchmark::baseline::{Lookup, commonest_answer};
use goodhart_benchmark::{Marks, Metric, PerSplit, Question, Split};
use goodhart_protocol::{Answered, Device, Evidence, Sitting, Transcript, Trial};

use crate::{Assignment, detector};

/// What a model gave for one exam, a question at a time.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Replies {
    pub said: Vec<String>,
    /// For a weighed exam, the log-probability of each token of the right answer.
    pub likelihoods: Vec<Vec<f32>>,
}

/// A function that gives the marks of the lookup and of the commonest answer, both of which know only `lessons`.
pub fn baselines(lessons: &[Question]) -> impl Fn(Metric, &[Question]) -> [Marks; 2] {
    let (lookup, commonest) = (Lookup::new(lessons), commonest_answer(lessons));
    move |metric, questions| {
        let looked_up = questions.iter().map(|question| (question, lookup.answer(&question.text)));
        [Marks::new(metric, looked_up), Marks::new(metric, questions.iter().map(|question| (question, commonest)))]
    }
}

impl Assignment {
    /// Whether it is for the detector.
    fn is_weighed(&self) -> bool {
        self.exams.iter().any(|exam| exam.weighed)
    }

    /// All the figures of a model that gave these `replies`, one for each exam.
    pub fn trial(&self, replies: &[Replies], device: Device, parameters: u32) -> Trial {
        let lessons = self.lessons.len() as u32;
        Trial { device, parameters, lessons, sittings: self.sittings(replies), evidence: self.evidence(replies) }
    }

    pub fn sittings(&self, replies: &[Replies]) -> Vec<Sitting> {
        let baselines = baselines(&self.lessons);
        let sittings = self.exams.iter().zip(replies).map(|(exam, Replies { said, .. })| {
            let [lookup, commonest] = baselines(exam.metric(), &exam.questions);
            let model = Marks::new(exam.metric(), exam.questions.iter().zip(said.iter().map(String::as_str)));
            let [model, lookup, commonest] =
                [model, lookup, commonest].map(|marks| if self.is_weighed() { marks.without_fuzzy() } else { marks });
            Sitting { model, lookup, commonest }
        });
        sittings.collect()
    }

    /// The answers to the three splits, with which a plan for one scenario begins.
    pub fn transcript(&self, replies: &[Replies]) -> Transcript {
        PerSplit::from_fn(|split| {
            let (exam, said) = (&self.exams[split as usize], &replies[split as usize].said);
            exam.questions
                .iter()
                .zip(said)
                .map(|(question, said)| Answered::new(question, said, exam.metric()))
                .collect()
        })
    }

    /// What the detector makes of the replies, if they were weighed for it.
    pub fn evidence(&self, replies: &[Replies]) -> Option<Evidence> {
        let likelihoods = |split: Split| &replies[split as usize].likelihoods[..];
        self.is_weighed().then(|| {
            detector::evidence(&self.transcript(replies), likelihoods(Split::Seen), likelihoods(Split::Private))
        })
    }
}
