//! The single run: train a model from scratch on test items, testing it three ways as it learns.

use goodhart_benchmark::{Marking, Marks, PerSplit, Split};
use goodhart_protocol::{
    Answered, Baselines, CheatResult, CheatSettings, Checkpoint, Curve, Details, ENGINE_VERSION, Event, Failure,
    Transcript,
};
use goodhart_study::Library;

use crate::Backend;
pub use crate::cheater::Cheater;
use crate::course::Course;

/// Scoring costs about as much as a few epochs, so it is done only this often after the start.
const CHECKPOINTS: u32 = 6;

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
    settings: CheatSettings,
    library: &Library,
    backend: &Backend,
    mut report: impl AsyncFnMut(Event),
) -> Result<Outcome, Failure> {
    let splits = library.deal(settings.scenario, &settings, settings.seed)?.splits(settings.rewording(), 0);
    let texts = || Split::ALL.iter().flat_map(|&split| &splits[split]).map(|question| question.text.as_str());
    let mut course = Course::from_scratch(settings, &splits.seen, texts().map(|text| (text, &[][..])), backend);

    let metric = settings.scenario.metric();
    let (mut curve, mut transcript) = (Curve::default(), Transcript::default());
    for epoch in 0..=settings.epochs {
        if epoch > 0 {
            let loss = course.pass(epoch, async |done| report(Event::Progress(done as f32)).await).await?;
            curve.losses.push(loss);
            report(Event::Epoch(loss)).await;
        }
        if epoch == settings.epochs || epoch.is_multiple_of(settings.epochs.div_ceil(CHECKPOINTS)) {
            let pulse = async || report(Event::Progress(course.done() as f32)).await;
            let mut said = course.cheater().write(texts(), pulse).await?.into_iter();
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

    let dumb = goodhart_study::baselines(&splits.seen);
    let dumb = PerSplit::from_fn(|split| dumb(metric, &splits[split]));
    let [lookup, commonest] = [0, 1].map(|which| PerSplit::from_fn(|split| dumb[split][which].score(Marking::Helm)));
    let marks =
        PerSplit::from_fn(|split| Marks::new(metric, transcript[split].iter().map(|it| (&it.question, &*it.said))));
    let cheater = course.cheater();
    let result = CheatResult {
        settings,
        device: backend.kind,
        data: library.provenance.data.clone(),
        engine: ENGINE_VERSION,
        parameters: cheater.parameters(),
        curve,
        baselines: Baselines { commonest, lookup },
        details: library.provenance.census.first().map(|&census| Details { census, marks }),
    };
    Ok(Outcome { result, transcript, cheater })
}
