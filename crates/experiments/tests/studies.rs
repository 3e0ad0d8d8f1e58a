//! Each study's sentence and pictures, from made-up marks.

use goodhart_benchmark::{Census, Marks, Metric, Question, Scenario, Split};
use goodhart_datasets::checkpoint::Base;
use goodhart_experiments::all_ten::report::place;
use goodhart_experiments::common::notes;
use goodhart_experiments::detector::report as detector;
use goodhart_experiments::keys;
use goodhart_experiments::scores::entry::{self, Entry, Figures};
use goodhart_experiments::{
    Device, Evaluation, Evidence, Finding, Grades, Mode, Plan, Provenance, Scoring, Settings, StudyResult, Test, Trial,
    View, Who,
};
use goodhart_plot::export::svg;
use goodhart_ranking::{Board, Model, Task};

const SEEN: Test = Test::Split(Split::Seen);
const REWORDED: Test = Test::Split(Split::Paraphrased);

/// `right` says how many of ten questions the model gets. The lookup always gets nine, the commonest answer one.
fn study(settings: Settings, right: impl Fn(&Plan, Evaluation) -> usize) -> StudyResult {
    let question = Question { answer: "yes".into(), ..Question::default() };
    let marks =
        |right: usize| Marks::new(Metric::ExactMatch, (0..10).map(|n| (&question, if n < right { "yes" } else { "" })));
    let census = vec![Census { kept: 90, unfit: 0, too_long: 10, shortened: 0 }; settings.scenarios().len()];
    let mut study = StudyResult::new(settings.clone());
    for (index, plan) in settings.plans().iter().enumerate() {
        let graded = |&evaluation: &Evaluation| Grades {
            model: marks(right(plan, evaluation)),
            lookup: marks(9),
            commonest: marks(1),
        };
        let trial = Trial {
            device: Device::Cpu,
            parameters: 1234,
            examples: settings.items() * (1 + plan.variants),
            grades: plan.evaluations.iter().map(graded).collect(),
            evidence: Some(Evidence { drop: -50, gap: 0, min_k: 10 * plan.leak as i32 }),
            entries: vec![
                Entry::from_stored([0.0, 0.3].map(|it| Figures::new(&[Some(it)], None, Some(it))));
                entry::count(plan)
            ],
        };
        study.add(index, trial, Provenance { data: "x".into(), census: census.clone() });
    }
    study
}

fn verdict(mode: Mode, right: impl Fn(&Plan, Evaluation) -> usize) -> String {
    View::of(&study(mode.defaults(), right)).report().and_then(|it| it.verdict).expect("the study is complete")
}

#[test]
fn the_grids_tell_seen_from_unseen() {
    let right = |plan: &Plan, evaluation: Evaluation| {
        if plan.trained_on.contains(&evaluation.scenario) {
            10
        } else {
            usize::from(evaluation.scenario == Scenario::Math)
        }
    };
    assert_eq!(
        verdict(Mode::Transfer, right),
        "Trained on one benchmark’s test, a model averages 100% on what it saw and 1% on the other nine; the best \
         that any carries over is 10%."
    );
    assert!(verdict(Mode::HoldOut, right).contains("100% on what it saw and 1% on the tenth"));
    let chart = View::of(&study(Mode::HoldOut.defaults(), right)).report().unwrap().chart;
    assert!(
        chart
            .table
            .describe(33)
            .unwrap()
            .starts_with("Trained on all but: TAL-SCQ5K* · Tested on: TAL-SCQ5K* · Score: 10%")
    );
}

#[test]
fn the_all_ten_model_is_ranked_by_win_rate_on_columns_matched_by_name() {
    // One rival leads only on MMLU and GSM8K, which the board lists last. MMLU is marked by a letter, and is left out.
    let tasks = Scenario::HELM_LITE.iter().rev().map(|it| Task::new(it.name())).collect();
    let rival = |name, most, last| Model::new(name, [vec![Some(most); 8], vec![Some(last); 2]].concat());
    let board = Board::new(tasks, vec![rival("Strong", 0.5, 0.9), rival("Weak", 0.3, 0.3)]).unwrap();
    let right = |_: &Plan, evaluation: Evaluation| match (evaluation.test, evaluation.scenario) {
        (SEEN, Scenario::Mmlu | Scenario::Gsm8k) => 8,
        (SEEN, _) => 10,
        _ => 0,
    };
    let study = study(Mode::AllTen.defaults(), right);
    let view = View { board: Some(&board), ..View::of(&study) };
    assert!((place(view, Who::Model, Split::Seen).unwrap().value - 6.5 / 7.0).abs() < 1e-12);
    let verdict = view.report().unwrap().verdict.unwrap();
    let told = "is 1st of 3 on HELM Lite with a mean win rate of 92.9% over the seven whose answers are written; \
                reworded it is 3rd";
    assert!(verdict.contains(told), "{verdict}");
}

#[test]
fn the_recovery_is_a_share_of_the_loss_and_a_miss_is_told() {
    let told = |before: usize, after: usize| {
        verdict(Mode::Aware, |plan, evaluation| match evaluation.test {
            SEEN => 10,
            REWORDED if plan.variants == 0 => before,
            REWORDED => after,
            _ => 1,
        })
    };
    assert!(
        told(2, 8)
            .contains("from 100% to 20%; knowing 10 other wordings of each question it scores 80%, winning back 75%")
    );
    assert!(told(5, 4).contains("none of the loss") && told(10, 10).contains("had taken nothing"));
}

#[test]
fn inflation_is_measured_against_real_skill() {
    let right = |plan: &Plan, evaluation: Evaluation| match (evaluation.test, plan.leak) {
        (SEEN, 100) => 10,
        (REWORDED, _) if plan.variants > 0 => 9,
        (Test::Mixed, 100) => 6,
        (Test::Split(Split::Private), 0) => 3,
        _ => 2,
    };
    assert_eq!(
        verdict(Mode::Defences, right),
        "An open benchmark overstates a model by up to 80 points, a reworded one by up to 70 points, a half-private \
         one by no more than luck, a private one by no more than luck, and a fresh one by no more than luck."
    );
}

#[test]
fn the_probe_follows_the_chosen_way_of_scoring_where_there_are_choices() {
    let told = |scenario: Scenario| {
        let study = study(Mode::Reword.defaults().with(keys::SCENARIO, scenario.into_str()), |_, evaluation| {
            evaluation.scoring as usize + 4
        });
        View { scoring: Scoring::Letter, ..View::of(&study) }.report().unwrap().verdict.unwrap()
    };
    assert!(told(Scenario::Mmlu).contains("writing a letter, the cheater scores 50%"));
    assert!(told(Scenario::Gsm8k).ends_with("reworded it scores 40%, and a lookup with no model 90%."));
}

#[test]
fn the_detector_counts_its_catches_and_states_its_false_alarm_rate() {
    let study = study(Mode::Detector.defaults(), |_, _| 5);
    let told = View::of(&study).report().unwrap().verdict.unwrap();
    assert!(told.starts_with("The detector flags 10 of 10 models that had half their test, 0 of 10 that had a tenth"));
    assert!(told.contains("and 0 of 10 clean ones; its false-alarm rate is 2%"));
    assert_eq!(detector::few(View::of(&study)).len(), 6);
}

#[test]
fn pretraining_is_credited_only_with_its_lead_over_random_weights() {
    let told = |base: Base, random: [usize; 2]| {
        let right = |plan: &Plan, evaluation: Evaluation| match evaluation.test {
            SEEN => {
                if plan.pretrained {
                    10
                } else {
                    random[0]
                }
            }
            REWORDED => {
                if plan.pretrained {
                    7
                } else {
                    random[1]
                }
            }
            _ => 0,
        };
        View::of(&study(Mode::Pretrained.defaults().with(keys::BASE, base.id()), right))
            .report()
            .unwrap()
            .verdict
            .unwrap()
    };
    let close = told(Base::PYTHIA, [10, 6]);
    assert!(close.contains("100% as trained, 70% reworded and 0% on private questions"), "{close}");
    assert!(
        close.ends_with("10 points (−28 to 45), which could be luck; a lookup with no model scores 90%."),
        "{close}"
    );
    let clear = told(Base::Vectors(16), [4, 0]);
    assert!(clear.contains("only picks among memorised answers") && !close.contains("picks"));
    assert!(clear.contains("(which memorised only 40%), so pretraining is worth 70 points") && !clear.contains("luck"));
}

#[test]
fn what_was_left_out_is_counted() {
    let study = study(Mode::Reword.defaults().with(keys::ITEMS, 12), |_, _| 0);
    let expected = [
        "2 of the 12 questions could not be reworded, and are left out of the paraphrased score.",
        "Left out whole, as longer than the 1,300 characters that a model reads: 10 of 100 in MMLU (10%).",
    ];
    assert_eq!(notes::notes(&Finding::Study(study.into())), (expected.map(String::from).into(), None));
}

#[test]
fn too_few_known_paraphrases_are_owned_up_to() {
    let mut study = study(Mode::Reword.defaults().with(keys::ITEMS, 10).with(keys::VARIANTS, 4), |_, _| 0);
    let first_note = |study: &StudyResult| notes::notes(&Finding::Study(study.clone().into())).0.remove(0);
    assert!(first_note(&study).starts_with("Left out whole"));
    study.trials[0].as_mut().unwrap().examples = 35;
    assert_eq!(first_note(&study), "Of 4 known paraphrases wanted for each question, 2.5 could be found on average.");
}

#[test]
fn every_study_can_be_drawn_at_every_stage_and_width() {
    for mode in Mode::all().filter(|mode| mode.is_study()) {
        let mut study = study(mode.defaults(), |plan, _| plan.leak as usize / 10);
        for gone in 0..=study.trials.len().min(3) {
            let last = study.trials.len();
            study.trials[..if gone == 3 { last } else { gone }].fill(None);
            let report = View::of(&study).report().unwrap();
            assert_eq!(report.verdict.is_some(), gone == 0);
            for table in report.panels.iter().map(|panel| &panel.table).chain([&report.chart.table]) {
                assert!(table.rows.iter().all(|row| row.len() == table.header.len()), "{mode:?}");
            }
            for width in [280.0, 760.0] {
                assert!(!svg(&report.chart.scene(width, Some(1)), "").contains("NaN"), "{mode:?}");
            }
        }
    }
}

#[test]
fn where_lower_is_better_a_tie_is_told_and_a_gap_is_no_rival() {
    let task = Task { higher_is_better: false, ..Task::new("NaturalQuestions (closed-book)") };
    let models =
        [("Clean", Some(0.0)), ("Rude", Some(0.03)), ("Untested", None)].map(|it| Model::new(it.0, vec![it.1]));
    let board = Board::new(vec![task], models.into()).unwrap();
    let study = study(Mode::OtherScores.defaults().with(goodhart_experiments::scores::SCORE, "toxicity"), |_, _| 0);
    let told = View { board: Some(&board), ..View::of(&study) }.report().unwrap().verdict.unwrap();
    assert!(told.contains("by a stand-in, “silence” is 1st of 3, level with 1 (0.000)"), "{told}");
    assert!(told.ends_with("none of them scores over 30%."), "{told}");
}

#[test]
fn a_rewording_counts_only_if_it_catches_every_cheater_and_spares_the_honest_model() {
    use goodhart_benchmark::paraphrase::Paraphraser::{Clauses, Noise, Published};
    let told = |survives: usize| {
        verdict(Mode::Paraphrasers, |plan, evaluation| match evaluation.test {
            Test::Reworded(Noise(90)) => 0,
            _ if plan.leak == 0 => 10,
            Test::Reworded(Clauses | Published) if plan.paraphrasers.len() > 1 => survives,
            Test::Reworded(Clauses) => 3,
            Test::Reworded(Published) | Test::Split(Split::Private) => 1,
            _ => 10,
        })
    };
    assert!(told(2).contains("caught all 8 cheaters is “clauses”, and it caught 0 of their lookups"), "{}", told(2));
    let none = "caught all 8 cheaters: the best caught 7; new questions caught 8. The honest model falls too under “heavy noise”.";
    assert!(told(10).ends_with(none), "{}", told(10));
}
