//! The single run: train a model from scratch on test items, testing it three ways as it learns.

use goodhart_benchmark::{Marking, Marks, PerSplit, Split};
use goodhart_experiments::single::{CHECKPOINTS, Single};
use goodhart_experiments::{
    Answered, Baselines, CheatResult, Checkpoint, Curve, Details, ENGINE_VERSION, Experiment, ItemPool, Plan, Settings,
    Transcript,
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
    let Single { scenario, training } = Single::read(&settings);
    let plan = Plan::new(training, &[scenario]);
    let splits = pool.partition(scenario, &plan)?.splits(plan.rewording, 0);
    let texts = || Split::ALL.iter().flat_map(|&split| &splits[split]).map(|question| question.text.as_str());
    let mut session = Session::from_scratch(training, &splits.seen, texts().map(|text| (text, &[][..])), backend);

    let metric = scenario.metric();
    let (mut curve, mut transcript) = (Curve::default(), Transcript::default());
    for epoch in 0..=training.epochs {
        if epoch > 0 {
            session.pass(async |done| report(Event::Progress(done as f32)).await).await?;
        }
        let mut said = None;
        if epoch == training.epochs || epoch.is_multiple_of(training.epochs.div_ceil(CHECKPOINTS)) {
            let pulse = async || report(Event::Progress(session.done() as f32)).await;
            said = Some(session.cheater().write(texts(), pulse).await?.into_iter());
            session.settle().await?;
        }
        for &loss in &session.losses[curve.losses.len()..] {
            curve.losses.push(loss);
            report(Event::Epoch(loss)).await;
        }
        if let Some(mut said) = said {
            transcript = PerSplit::from_fn(|split| {
                splits[split]
                    .iter()
                    .zip(&mut said)
                    .map(|(question, said)| Answered::new(question, &said, metric))
                    .collect()
            });
            let scores = PerSplit::from_fn(|split| transcript[split].iter().map(|answered| answered.mark).collect());
            curve.checkpoints.push(Checkpoint { epoch, scores });
            report(Event::Checkpoint(Checkpoint { epoch, scores })).await;
        }
    }

    let dumb = goodhart_experiments::baselines(&splits.seen);
    let dumb = PerSplit::from_fn(|split| dumb(metric, &splits[split]));
    let [lookup, commonest] = [0, 1].map(|which| PerSplit::from_fn(|split| dumb[split][which].score(Marking::Helm)));
    let marks =
        PerSplit::from_fn(|split| Marks::new(metric, transcript[split].iter().map(|it| (&it.question, &*it.said))));
    let cheater = session.cheater();
    let result = CheatResult {
        settings,
        device: backend.kind,
        data: pool.provenance.data.clone(),
        engine: ENGINE_VERSION,
        parameters: cheater.parameters(),
        curve,
        baselines: Baselines { commonest, lookup },
        details: pool.provenance.census.first().map(|&census| Details { census, marks }),
    };
    Ok(Outcome { result, transcript, cheater })
}
