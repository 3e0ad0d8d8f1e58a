//! The whole experiment, on a few generated items.

use goodhart_benchmark::{Score, Split};
use goodhart_experiments::{Curve, ItemPool, Mode, Settings, Source, keys};
use goodhart_models::Backend;
use goodhart_models::cheat::{self, Outcome};
use goodhart_protocol::Failure;
use goodhart_protocol::training::Event;
use pollster::block_on;

fn settings(epochs: u32) -> Settings {
    Mode::Single
        .defaults()
        .with(keys::SOURCE, Source::Builtin.into_str())
        .with(keys::ITEMS, 8)
        .with(keys::BATCH, 4)
        .with(keys::EPOCHS, epochs)
}

fn run(settings: Settings, mut report: impl FnMut(Event)) -> Result<Outcome, Failure> {
    block_on(cheat::run(
        settings,
        &ItemPool::generated(&self::settings(1).plans()[0]),
        &Backend::cpu(),
        async |event| report(event),
    ))
}

#[test]
fn the_cheater_memorises_what_it_saw_and_can_be_asked_again() {
    let Outcome { result, transcript, cheater } = run(settings(60), |_| {}).unwrap();
    assert_eq!(result.curve.checkpoints[0].scores.seen, Score::count(0, 8));
    assert_eq!(result.scores().seen, Score::count(8, 8));
    assert!(result.scores().private.value() <= 0.25);
    assert_eq!(result.baselines.lookup.seen, Score::count(8, 8));

    for answered in Split::ALL.iter().flat_map(|&split| &transcript[split]) {
        assert_eq!(block_on(cheater.ask(&format!(" {}\n", answered.question.text))).as_ref(), Ok(&answered.said));
    }
    let Err(Failure::TooLong { tokens: 999, most }) = block_on(cheater.ask(&"~".repeat(999))) else {
        panic!("a question of 999 tokens was not refused");
    };
    assert!(block_on(cheater.ask(&"~".repeat(most))).is_ok());
    assert!(block_on(cheater.ask("")).is_ok());
}

#[test]
fn the_same_settings_give_the_same_result() {
    let result = |seed| run(settings(2).with(keys::SEED, seed), |_| {}).unwrap().result;
    assert_eq!(result(1), result(1));
    assert_ne!(result(1).curve, result(2).curve);
}

#[test]
fn what_is_reported_live_is_what_the_result_holds() {
    let (mut live, mut progress, mut lettered) = (Curve::default(), vec![], None);
    let outcome = run(settings(9), |event| match event {
        Event::Epoch(loss) => live.losses.push(loss),
        Event::Checkpoint(checkpoint, _) => live.checkpoints.push(checkpoint),
        Event::Progress(done) => progress.push(done),
        Event::Lettered(scores) => lettered = Some(scores),
        other => panic!("unexpected {other:?}"),
    });
    let result = outcome.unwrap().result;
    assert_eq!((&live, lettered.is_some(), lettered), (&result.curve, true, result.twins.lettered));
    assert_eq!(live.checkpoints.iter().map(|checkpoint| checkpoint.epoch).collect::<Vec<_>>(), [0, 2, 4, 6, 8, 9]);
    assert!(progress.is_sorted() && progress.last() == Some(&1.0));
}

#[test]
fn an_aware_cheaters_control_is_the_ordinary_cheater() {
    let result = |settings| run(settings, |_| {}).unwrap().result;
    let (ordinary, aware) = (result(settings(20)), result(settings(20).with(keys::VARIANTS, 3)));
    assert_eq!((ordinary.twins.unaware, aware.twins.unaware), (None, Some(ordinary.scores())));
    assert_ne!(aware.curve, ordinary.curve);
}

#[test]
fn too_many_items_are_refused_with_the_limit() {
    let failure = run(settings(1).with(keys::ITEMS, 16), |_| {}).err().unwrap();
    assert!(failure.to_string().contains("at most 15 items, but 16 were asked for"), "{failure}");
}
