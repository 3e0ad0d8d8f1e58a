//! The models of each study, on a few generated items.

use goodhart_benchmark::{Marking, Scenario, Split};
use goodhart_experiments::detector::signs::{CALIBRATION, suspicion};
use goodhart_experiments::{
    Architecture, Evaluation, ItemPool, Mode, Scoring, Settings, Size, Source, Test, Trial, keys,
};
use goodhart_models::{Backend, trial};
use goodhart_protocol::Failure;
use strum::IntoEnumIterator;

fn small(mode: Mode) -> Settings {
    mode.defaults()
        .with(keys::SCENARIO, Scenario::Mmlu.into_str())
        .with(keys::SOURCE, Source::Builtin.into_str())
        .with(keys::ITEMS, 8)
        .with(keys::BATCH, 4)
        .with(keys::EPOCHS, 40)
}

fn run(settings: Settings, index: usize) -> Trial {
    let plan = &settings.plans()[index];
    let pool = ItemPool::generated(plan);
    pollster::block_on(trial::run(plan, &pool, &Backend::cpu(), async |_| {})).expect("the trial runs").0
}

fn scores(trial: &Trial) -> Vec<f64> {
    trial.grades.iter().map(|graded| graded.model.score(Marking::Helm).value()).collect()
}

#[test]
fn either_architecture_memorises_its_own_scenario_and_no_other() {
    for model in Architecture::iter() {
        let scores = scores(&run(small(Mode::Transfer).with(keys::MODEL, model.into_str()), 0));
        assert!(scores[0] == 1.0 && scores[1..].iter().all(|&score| score < 0.1), "{model:?} {scores:?}");
    }
}

#[test]
fn each_size_is_larger_than_the_last() {
    for model in Architecture::iter() {
        let sizes = Size::iter()
            .map(|size| {
                run(
                    small(Mode::Aware)
                        .with(keys::MODEL, model.into_str())
                        .with(keys::SIZE, size.into_str())
                        .with(keys::ITEMS, 1)
                        .with(keys::EPOCHS, 1),
                    0,
                )
                .parameters
            })
            .collect::<Vec<_>>();
        assert!(sizes[0] * 2 < sizes[1] && sizes[1] * 2 < sizes[2], "{sizes:?}");
    }
}

#[test]
fn the_likeliest_choice_needs_no_question_and_letters_do_not_survive_a_shuffle() {
    let settings = small(Mode::Reword).with(keys::ITEMS, 12);
    let (plans, trials) = (settings.plans(), [0, 1].map(|index| run(settings.clone(), index)));
    let score = |index: usize, scoring, test| {
        let graded = trials[index].graded(&plans[index], Evaluation { scenario: settings.scenario(), test, scoring });
        graded.unwrap().model.score(Marking::Helm).value()
    };
    let seen = Test::Split(Split::Seen);
    assert_eq!([score(0, Scoring::Choice, seen), score(1, Scoring::Letter, seen)], [1.0; 2]);
    assert!(score(0, Scoring::Choice, Test::NoQuestion) > 0.4 && score(0, Scoring::Generation, Test::NoQuestion) < 0.3);
    assert!(score(1, Scoring::Letter, Test::Reordered) < 0.7);
}

#[test]
fn the_detector_sees_a_leak_and_not_a_clean_model() {
    let settings = Mode::Detector
        .defaults()
        .with(keys::ITEMS, 40)
        .with(keys::PRACTICE, 100)
        .with(keys::EPOCHS, 20)
        .with(keys::BATCH, 8);
    let [clean, leaked] = [0, 2].map(|index| suspicion(run(settings.clone(), index).evidence.unwrap()));
    assert!(clean <= CALIBRATION.suspicion && leaked > CALIBRATION.suspicion, "{clean} {leaked}");
}

#[test]
fn a_loss_that_turns_to_nan_stops_the_run() {
    // No allowed rate overflows.
    let mut plan = small(Mode::Single).plans().remove(0);
    plan.training.rate = 1e30;
    let outcome = pollster::block_on(trial::run(&plan, &ItemPool::generated(&plan), &Backend::cpu(), async |_| {}));
    assert_eq!(outcome.err(), Some(Failure::Diverged { epoch: 1 }));
}
