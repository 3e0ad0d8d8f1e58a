//! The links of studies: finished, unfinished, mangled and forged.

use goodhart_benchmark::{Census, Marks, Metric, Question};
use goodhart_experiments::link::{self, LinkError};
use goodhart_experiments::scores::entry::{self, Entry, Figures};
use goodhart_experiments::{
    Device, Draft, Evidence, Finding, Grades, Group, Mode, Provenance, StudyResult, Trial, keys,
};

/// With every other model done, and marks that differ from one evaluation to the next.
fn study(mode: Mode) -> StudyResult {
    let (mut study, question) =
        (StudyResult::new(mode.defaults()), Question { answer: "red fox".into(), ..Question::default() });
    let marks = |turn: usize| {
        Marks::new(Metric::F1, ["red fox", "red box", ""][..turn % 4].iter().map(|&said| (&question, said)))
    };
    let provenance =
        Provenance { data: "ab".into(), census: vec![Census::default(); study.settings.scenarios().len()] };
    for (index, plan) in study.settings.plans().iter().enumerate().step_by(2) {
        let graded = |turn| Grades { model: marks(turn), lookup: marks(turn), commonest: marks(turn) };
        let evidence = (mode == Mode::Detector).then_some(Evidence { drop: -3, gap: 0, min_k: 250 });
        let figures = Figures::new(&[Some(0.25), None], Some(1.5), None);
        let entries = vec![Entry::from_stored([figures, Figures::default()]); entry::count(plan)];
        let grades = (0..plan.evaluations.len()).map(graded).collect();
        study.add(
            index,
            Trial { device: Device::Cpu, parameters: 9, examples: 4, grades, evidence, entries },
            provenance.clone(),
        );
    }
    study
}

fn query_of(study: &StudyResult) -> String {
    link::write(&Draft::from(&study.settings), Some(&Finding::Study(study.clone().into())))
}

fn read(query: &str) -> link::Link {
    link::read(query, &[Group::Cheat, Group::Probe, Group::Tune].map(Group::modes).concat())
}

#[test]
fn every_study_reads_back_equal_with_or_without_its_keys() {
    for study in Mode::all().filter(|mode| mode.is_study()).map(study) {
        let query = query_of(&study);
        assert_eq!(read(&query).result, Some(Ok(Finding::Study(study.into()))));
        assert_eq!(read(&query[query.find("result=").unwrap()..]), read(&query));
    }
}

#[test]
fn the_view_is_free_but_the_mode_and_the_settings_are_not() {
    let query = query_of(&study(Mode::Transfer));
    let error = |from, to| read(&query.replace(from, to)).result.unwrap().err();
    assert_eq!(error("marking=helm&threshold=0.8", "marking=fuzzy&threshold=0.6"), None);
    assert_eq!(error("mode=transfer", "mode=holdout"), Some(LinkError::OtherMode(Mode::Transfer)));
    assert_eq!(error("size=tiny", "size=small"), Some(LinkError::Edited { key: keys::SIZE, made_with: "tiny".into() }));
}

#[test]
fn a_page_names_its_own_modes_and_the_keys_that_a_mode_lacks() {
    let link = link::read("mode=transfer&seed=4&held=all", &goodhart_experiments::Group::Probe.modes());
    let error = link.result.unwrap().unwrap_err().to_string();
    assert!(
        error.contains("reword or aware or paraphrasers or defences or detector or language, but it is “transfer”"),
        "{error}"
    );
    assert_eq!(
        (link.draft.mode, link.draft.form.get(keys::SEED), link.ignored),
        (Mode::Reword, "4", vec!["held".into()])
    );
}

#[test]
fn a_size_brings_its_own_rate_unless_one_is_named() {
    let rate = |query| read(query).draft.read().0.value::<f64>(keys::RATE);
    assert_eq!([rate("size=medium"), rate("size=medium&rate=0.01"), rate("size=small")], [0.003, 0.01, 0.01]);
}

#[test]
fn an_impossible_study_is_refused_despite_its_checksum() {
    let forgeries: [fn(&mut StudyResult); 6] = [
        |study| study.trials.push(None),
        |study| study.trials.fill(None),
        |study| study.provenance.census.clear(),
        |study| study.trials[0].as_mut().unwrap().grades.clear(),
        |study| study.trials[0].as_mut().unwrap().evidence = None,
        |study| study.trials[0].as_mut().unwrap().grades[1].lookup = Marks::default(),
    ];
    for forge in forgeries {
        let mut study = study(Mode::Detector);
        forge(&mut study);
        assert_eq!(read(&query_of(&study)).result, Some(Err(LinkError::Damaged)));
    }
}
