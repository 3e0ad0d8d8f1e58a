//! The single run: train a model from scratch on test items, testing it three ways as it learns, and then its twins.

use goodhart_benchmark::{Marking, Marks, PerSplit, Split};
use goodhart_experiments::single::{CHECKPOINTS, Single};
use goodhart_experiments::{
    Baselines, CheatResult, Checkpoint, Curve, Details, ENGINE_VERSION, Experiment, ItemPool, Replies, Settings,
    Transcript, TrialData, Twins, cost,
};
use goodhart_protocol::Failure;
use goodhart_protocol::training::Event;

use crate::Backend;
use crate::session::Session;

pub use crate::cheater::Cheater;

/// All that a run produces.
pub struct Outcome {
    /// The figures.
    pub result: CheatResult,
    /// The answers behind the final scores.
    pub transcript: Transcript,
    /// The model itself.
    pub cheater: Cheater,
}

/// Runs the experiment, telling `report` of its progress. It is awaited after every step, which
/// gives the caller a place to pause.
pub async fn run(
    settings: Settings,
    pool: &ItemPool,
    backend: &Backend,
    mut report: impl AsyncFnMut(Event),
) -> Result<Outcome, Failure> {
    let plans = Single::read(&settings).plans();
    let (whole, mut finished) = (plans.iter().map(cost::seconds).sum::<f64>(), 0.0);
    let (mut shown, mut twins) = (None, Twins::default());
    for plan in &plans {
        let (data, share) = (TrialData::new(plan, pool)?, cost::seconds(plan) / whole);
        let tell = async |event| match event {
            Event::Progress(done) => report(Event::Progress((finished + share * f64::from(done)) as f32)).await,
            Event::Checkpoint(point, _) if plan.letters => report(Event::Lettered(point.scores)).await,
            event if plan.is_shown => report(event).await,
            _ => {}
        };
        let (curve, transcript, cheater) = train(&data, backend, tell).await?;
        finished += share;
        match (plan.is_shown, plan.letters) {
            (true, _) => shown = Some((data, curve, transcript, cheater)),
            (_, true) => twins.lettered = curve.scores(),
            _ => twins.unaware = curve.scores(),
        }
    }
    let (data, curve, transcript, cheater) = shown.expect("a single run plans its cheater");

    let (metric, dumb) = (settings.scenario().metric(), goodhart_experiments::baselines(&data.training_set));
    let dumb = PerSplit::from_fn(|split| dumb(metric, &data.eval_sets[split as usize].questions));
    let [lookup, commonest] = [0, 1].map(|which| PerSplit::from_fn(|split| dumb[split][which].score(Marking::Helm)));
    let marks =
        PerSplit::from_fn(|split| Marks::new(metric, transcript[split].iter().map(|it| (&it.question, &*it.said))));
    let result = CheatResult {
        settings,
        device: backend.kind,
        data: pool.provenance.data.clone(),
        engine: ENGINE_VERSION,
        parameters: cheater.parameters(),
        curve,
        baselines: Baselines { commonest, lookup },
        details: pool.provenance.census.first().map(|&census| Details { census, marks }),
        twins,
    };
    Ok(Outcome { result, transcript, cheater })
}

async fn train(
    data: &TrialData,
    backend: &Backend,
    mut report: impl AsyncFnMut(Event),
) -> Result<(Curve, Transcript, Cheater), Failure> {
    let (training, is_watched) = (data.plan.training, data.plan.checkpoints > 1);
    let texts = || data.eval_sets.iter().flat_map(|set| &set.questions).map(|question| question.text.as_str());
    let mut session = Session::from_scratch(training, &data.training_set, texts().map(|text| (text, &[][..])), backend);
    let (mut curve, mut transcript) = (Curve::default(), Transcript::default());
    for epoch in 0..=training.epochs {
        if epoch > 0 {
            session.pass(async |done| report(Event::Progress(done as f32)).await).await?;
        }
        let mut said = None;
        if epoch == training.epochs || (is_watched && epoch.is_multiple_of(training.epochs.div_ceil(CHECKPOINTS))) {
            let pulse = async || report(Event::Progress(session.done() as f32)).await;
            said = Some(session.cheater().write(texts(), pulse).await?.into_iter());
            session.settle().await?;
        }
        for &loss in &session.losses[curve.losses.len()..] {
            curve.losses.push(loss);
            report(Event::Epoch(loss)).await;
        }
        if let Some(mut said) = said {
            let asked = |split: Split| data.eval_sets[split as usize].questions.len();
            let replies = |split| Replies { said: said.by_ref().take(asked(split)).collect(), ..Replies::default() };
            transcript = data.transcript(&Split::ALL.map(replies));
            let scores = PerSplit::from_fn(|split| transcript[split].iter().map(|answered| answered.mark).collect());
            curve.checkpoints.push(Checkpoint { epoch, scores });
            report(Event::Checkpoint(Checkpoint { epoch, scores }, transcript.clone())).await;
        }
    }
    Ok((curve, transcript, session.cheater()))
}
