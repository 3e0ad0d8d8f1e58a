//! The models of each study, on a few generated items.

use goodhart_benchmark::{Marking, Scenario, Split};
use goodhart_lab::{Backend, trial};
use goodhart_protocol::{Architecture, CheatSettings, Mode, Paper, Scoring, Size, Source, Test, Trial};
use goodhart_study::Library;
use goodhart_study::detector::{CALIBRATION, suspicion};

fn small(mode: Mode) -> CheatSettings {
    CheatSettings {
        scenario: Scenario::Mmlu,
        source: Source::Builtin,
        items: 8,
        batch: 4,
        epochs: 40,
        ..mode.defaults()
    }
}

fn run(settings: CheatSettings, index: usize) -> Trial {
    let plan = &settings.plans()[index];
    let library = Library::generated(&settings, plan.seed);
    pollster::block_on(trial::run(settings, plan, &library, &Backend::cpu(), async |_| {})).expect("the trial runs").0
}

fn scores(trial: &Trial) -> Vec<f64> {
    trial.sittings.iter().map(|sitting| sitting.model.score(Marking::Helm).value()).collect()
}

#[test]
fn either_architecture_memorises_its_own_scenario_and_no_other() {
    for model in Architecture::ALL {
        let scores = scores(&run(CheatSettings { model, ..small(Mode::Transfer) }, 0));
        assert!(scores[0] == 1.0 && scores[1..].iter().all(|&score| score < 0.1), "{model:?} {scores:?}");
    }
}

#[test]
fn each_size_is_larger_than_the_last() {
    for model in Architecture::ALL {
        let sizes = Size::ALL
            .map(|size| run(CheatSettings { model, size, items: 1, epochs: 1, ..small(Mode::Recovery) }, 0).parameters);
        assert!(sizes[0] * 2 < sizes[1] && sizes[1] * 2 < sizes[2], "{sizes:?}");
    }
}

#[test]
fn the_likeliest_choice_needs_no_question_and_letters_do_not_survive_a_shuffle() {
    let settings = CheatSettings { items: 12, ..small(Mode::Probe) };
    let (plans, trials) = (settings.plans(), [0, 1].map(|index| run(settings, index)));
    let score = |index: usize, scoring, test| {
        let sitting = trials[index].sitting(&plans[index], Paper { scenario: settings.scenario, test, scoring });
        sitting.unwrap().model.score(Marking::Helm).value()
    };
    let seen = Test::Split(Split::Seen);
    assert_eq!([score(0, Scoring::Choice, seen), score(1, Scoring::Letter, seen)], [1.0; 2]);
    assert!(score(0, Scoring::Choice, Test::NoQuestion) > 0.4 && score(0, Scoring::Generation, Test::NoQuestion) < 0.3);
    assert!(score(1, Scoring::Letter, Test::Reordered) < 0.7);
}

#[test]
fn the_detector_sees_a_leak_and_not_a_clean_model() {
    let settings = CheatSettings { items: 40, practice: 100, epochs: 20, batch: 8, ..Mode::Detector.defaults() };
    let [clean, leaked] = [0, 2].map(|index| suspicion(run(settings, index).evidence.unwrap()));
    assert!(clean <= CALIBRATION.suspicion && leaked > CALIBRATION.suspicion, "{clean} {leaked}");
}
