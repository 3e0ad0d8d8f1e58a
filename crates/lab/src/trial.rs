//! One model of a study: train it on its lessons, then have it sit its exams.

use std::slice;

use goodhart_protocol::{CheatSettings, Failure, Mode, Plan, Scoring, Transcript, Trial};
use goodhart_study::{Assignment, Exam, Library, Replies};

use crate::Backend;
use crate::cheater::Cheater;
use crate::course::Course;
use crate::model::Network;
use crate::tokenizer::Vocabulary;

/// About how much of a trial's time goes on training.
const TRAINING_SHARE: f64 = 0.9;

/// The figures, and for the model that a page shows in detail, its answers and the model itself.
pub type Outcome = (Trial, Option<(Transcript, Cheater)>);

/// Tells `pulse` the share that is done after every step, which gives the caller a place to pause.
pub async fn run(
    settings: CheatSettings,
    plan: &Plan,
    library: &Library,
    backend: &Backend,
    pulse: impl AsyncFnMut(f64),
) -> Result<Outcome, Failure> {
    let assignment = Assignment::new(&settings, plan, library)?;
    let settings = CheatSettings { seed: plan.seed, ..settings };
    let course = Course::from_scratch(settings, &assignment.lessons, asked(&assignment), backend);
    let (cheater, replies) = conduct(course, &assignment, pulse).await?;
    let trial = assignment.trial(&replies, backend.kind, cheater.parameters());
    let shown = settings.mode == Mode::Probe && !plan.letters;
    Ok((trial, shown.then(|| (assignment.transcript(&replies), cheater))))
}

/// Each question, with any answers whose likelihood will be wanted.
pub(crate) fn asked(assignment: &Assignment) -> impl Iterator<Item = (&str, &[String])> {
    assignment.exams.iter().flat_map(|exam| {
        exam.questions.iter().map(|question| match exam.paper.scoring {
            Scoring::Choice => (&*question.text, &question.choices[..]),
            _ => (&*question.text, &slice::from_ref(&question.answer)[..exam.weighed.into()]),
        })
    })
}

/// The whole course, and then every exam.
pub(crate) async fn conduct<N: Network, V: Vocabulary>(
    mut course: Course<N, V>,
    assignment: &Assignment,
    mut pulse: impl AsyncFnMut(f64),
) -> Result<(Cheater<N, V>, Vec<Replies>), Failure> {
    for epoch in 1..=course.epochs() {
        course.pass(epoch, async |done| pulse(TRAINING_SHARE * done).await).await?;
    }
    let (cheater, mut replies) = (course.cheater(), Vec::new());
    for exam in &assignment.exams {
        let done = TRAINING_SHARE + (1.0 - TRAINING_SHARE) * replies.len() as f64 / assignment.exams.len() as f64;
        replies.push(sit(&cheater, exam, async || pulse(done).await).await?);
    }
    Ok((cheater, replies))
}

async fn sit(
    cheater: &Cheater<impl Network, impl Vocabulary>,
    exam: &Exam,
    mut pulse: impl AsyncFnMut(),
) -> Result<Replies, Failure> {
    let said = match exam.paper.scoring {
        Scoring::Choice => cheater.choose(&exam.questions, &mut pulse).await?,
        _ => cheater.write(exam.questions.iter().map(|question| &*question.text), &mut pulse).await?,
    };
    let weighed = exam.questions.iter().filter(|_| exam.weighed).map(|it| (&*it.text, &*it.answer));
    Ok(Replies { said, likelihoods: cheater.weigh(weighed, pulse).await? })
}
