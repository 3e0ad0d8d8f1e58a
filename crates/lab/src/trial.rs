//! One model of a study: train it on its lessons, then have it sit its exams.

use std::slice;

use goodhart_protocol::{CheatSettings, Failure, Mode, Plan, Scoring, Transcript, Trial};
use goodhart_study::{Assignment, Exam, Library, Replies};

use crate::Backend;
use crate::cheater::Cheater;
use crate::course::Course;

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
    mut pulse: impl AsyncFnMut(f64),
) -> Result<Outcome, Failure> {
    let assignment = Assignment::new(&settings, plan, library)?;
    let asked = assignment.exams.iter().flat_map(|exam| {
        exam.questions.iter().map(|question| match exam.paper.scoring {
            Scoring::Choice => (&*question.text, &question.choices[..]),
            _ => (&*question.text, &slice::from_ref(&question.answer)[..exam.weighed.into()]),
        })
    });
    let mut course = Course::new(CheatSettings { seed: plan.seed, ..settings }, &assignment.lessons, asked, backend);
    for epoch in 1..=settings.epochs {
        course.pass(epoch, async |done| pulse(TRAINING_SHARE * done).await).await?;
    }

    let (cheater, mut replies) = (course.cheater(), Vec::new());
    for exam in &assignment.exams {
        let done = TRAINING_SHARE + (1.0 - TRAINING_SHARE) * replies.len() as f64 / assignment.exams.len() as f64;
        replies.push(sit(&cheater, exam, async || pulse(done).await).await?);
    }
    let trial = Trial {
        device: backend.kind,
        parameters: cheater.parameters(),
        lessons: assignment.lessons.len() as u32,
        sittings: assignment.sittings(&replies),
        evidence: assignment.evidence(&replies),
    };
    let shown = settings.mode == Mode::Probe && !plan.letters;
    Ok((trial, shown.then(|| (assignment.transcript(&replies), cheater))))
}

async fn sit(cheater: &Cheater, exam: &Exam, mut pulse: impl AsyncFnMut()) -> Result<Replies, Failure> {
    let said = match exam.paper.scoring {
        Scoring::Choice => cheater.choose(&exam.questions, &mut pulse).await?,
        _ => cheater.write(exam.questions.iter().map(|question| &*question.text), &mut pulse).await?,
    };
    let weighed = exam.questions.iter().filter(|_| exam.weighed).map(|it| (&*it.text, &*it.answer));
    Ok(Replies { said, likelihoods: cheater.weigh(weighed, pulse).await? })
}
