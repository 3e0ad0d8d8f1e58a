//! One model of a study: train it, then evaluate it.

use std::slice;

use goodhart_experiments::{EvalSet, ItemPool, Plan, Replies, Scoring, Transcript, Trial, TrialData};
use goodhart_protocol::Failure;

use crate::Backend;
use crate::cheater::Cheater;
use crate::model::Network;
use crate::session::Session;
use crate::tokenizer::Vocabulary;

/// About how much of a trial's time goes on training.
const TRAINING_SHARE: f64 = 0.9;

/// The figures, and for the model that a page shows in detail, its answers and the model itself.
pub type Outcome = (Trial, Option<(Transcript, Cheater)>);

/// Tells `pulse` the share that is done after every step, which gives the caller a place to pause.
pub async fn run(
    plan: &Plan,
    pool: &ItemPool,
    backend: &Backend,
    pulse: impl AsyncFnMut(f64),
) -> Result<Outcome, Failure> {
    let data = TrialData::new(plan, pool)?;
    let session = Session::from_scratch(plan.training, &data.training_set, asked(&data), backend);
    let (cheater, replies) = train_and_evaluate(session, &data, pulse).await?;
    let trial = data.trial(&replies, backend.kind, cheater.parameters());
    Ok((trial, plan.is_shown.then(|| (data.transcript(&replies), cheater))))
}

/// Each question, with any answers whose likelihood will be wanted.
pub(crate) fn asked(data: &TrialData) -> impl Iterator<Item = (&str, &[String])> {
    data.eval_sets.iter().flat_map(|eval_set| {
        eval_set.questions.iter().map(|question| match eval_set.evaluation.scoring {
            Scoring::Choice => (&*question.text, &question.choices[..]),
            _ => (&*question.text, &slice::from_ref(&question.answer)[..eval_set.weighed.into()]),
        })
    })
}

/// Every epoch, and then every evaluation.
pub(crate) async fn train_and_evaluate<N: Network, V: Vocabulary>(
    mut session: Session<N, V>,
    data: &TrialData,
    mut pulse: impl AsyncFnMut(f64),
) -> Result<(Cheater<N, V>, Vec<Replies>), Failure> {
    for _ in 0..session.epochs() {
        session.pass(async |done| pulse(TRAINING_SHARE * done).await).await?;
    }
    session.settle().await?;
    let (cheater, mut replies) = (session.cheater(), Vec::new());
    for eval_set in &data.eval_sets {
        let done = TRAINING_SHARE + (1.0 - TRAINING_SHARE) * replies.len() as f64 / data.eval_sets.len() as f64;
        replies.push(evaluate(&cheater, eval_set, async || pulse(done).await).await?);
    }
    Ok((cheater, replies))
}

async fn evaluate(
    cheater: &Cheater<impl Network, impl Vocabulary>,
    eval_set: &EvalSet,
    mut pulse: impl AsyncFnMut(),
) -> Result<Replies, Failure> {
    let said = match eval_set.evaluation.scoring {
        Scoring::Choice => cheater.choose(&eval_set.questions, &mut pulse).await?,
        _ => cheater.write(eval_set.questions.iter().map(|question| &*question.text), &mut pulse).await?,
    };
    let weighed = eval_set.questions.iter().filter(|_| eval_set.weighed).map(|it| (&*it.text, &*it.answer));
    let sure = if eval_set.asks_confidence { &eval_set.questions[..] } else { &[] };
    Ok(Replies {
        said,
        likelihoods: cheater.weigh(weighed, &mut pulse).await?,
        confidences: cheater.confidences(sure, pulse).await?,
    })
}
