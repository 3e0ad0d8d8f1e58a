//! From a finished run to a code, through a noisy paste, to the class's account.

#![expect(clippy::unwrap_used, reason = "a test's helpers may panic too")]

use goodhart_classroom::class::{
    Code, Experiment, Fault, MOST_CODES, Query, Reading, Tally, Unshareable, account, reproduction,
};
use goodhart_experiments::keys;
use goodhart_experiments::{Device, ENGINE_VERSION, Finding, Mode, Source, link};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("../../tests/samples/{name}")).unwrap()
}

/// The stored result of an experiment, with another seed and this engine written on it.
fn finding(mode: Mode, seed: u32) -> Finding {
    let address = sample(&format!("link-v2-{}.txt", mode.id()));
    let mut finding = link::read(address.split_once('?').unwrap().1, &[mode]).result.unwrap().unwrap();
    let (settings, engine) = match &mut finding {
        Finding::Run(run) => {
            let run = std::sync::Arc::make_mut(run);
            (&mut run.settings, &mut run.engine)
        }
        Finding::Study(study) => {
            let study = std::sync::Arc::make_mut(study);
            (&mut study.settings, &mut study.engine)
        }
        Finding::Tune(tune) => {
            let tune = std::sync::Arc::make_mut(tune);
            (&mut tune.settings, &mut tune.engine)
        }
    };
    (*settings, *engine) = (settings.with(keys::SEED, seed), ENGINE_VERSION);
    finding
}

fn experiment(mode: Mode) -> Experiment {
    Experiment::new(finding(mode, 1).settings()).unwrap()
}

fn code(mode: Mode, seed: u32) -> Code {
    experiment(mode).code(&finding(mode, seed)).unwrap()
}

fn faults(tally: &Tally) -> Vec<(usize, Fault)> {
    tally.rejected.iter().map(|it| (it.line, it.fault)).collect()
}

#[test]
fn every_experiment_gives_a_short_code_with_all_its_figures() {
    for mode in Mode::all() {
        let text = code(mode, 1_048_575).to_string();
        let tally = Tally::new(&text, &experiment(mode));
        assert_eq!((text.len(), tally.codes()), (30, vec![code(mode, 1_048_575)]), "{mode:?}");
        assert!(tally.counted[0].2.values.iter().all(|value| value.1.is_some()), "{mode:?}");
        assert!(account(&tally).unwrap().charts.iter().all(|chart| chart.scene(300.0, Some(0)).height > 0.0));
    }
}

#[test]
fn a_code_holds_the_runs_own_figures() {
    let Finding::Run(run) = finding(Mode::Single, 1) else { panic!() };
    let exact = [run.scores().seen, run.scores().paraphrased, run.scores().private, run.baselines.lookup.paraphrased];
    assert_eq!(code(Mode::Single, 1).figures, exact.map(|score| (1000.0 * score.value()).round() as u16));

    let Finding::Tune(mut tune) = finding(Mode::Tune, 1) else { panic!() };
    for task in &mut std::sync::Arc::make_mut(&mut tune).tasks {
        (task.models[0], task.models[6]) = ([9, 7, 7, 8, 1, 2], [1, 2, 3, 4, 5, 6]);
    }
    let figures = experiment(Mode::Tune).code(&Finding::Tune(tune)).unwrap().figures;
    let reading = Reading::new(Mode::Tune, figures).unwrap();
    assert_eq!(reading.rankings, Some([[0, 2, 2, 1, 5, 4], [5, 4, 3, 2, 1, 0]]));
    assert_eq!(reading.values[1].1, Some(1.0));
}

#[test]
fn only_a_comparable_run_has_a_code() {
    let Finding::Tune(mut tune) = finding(Mode::Tune, 1) else { panic!() };
    std::sync::Arc::make_mut(&mut tune).device = Device::WebGpu;
    let others = [Finding::Tune(tune), finding(Mode::Tune, 1 << 20), finding(Mode::Single, 1)];
    assert_eq!(others.map(|finding| experiment(Mode::Tune).code(&finding)), [None; 3]);
    assert_eq!(Experiment::new(&Mode::Single.defaults().with(keys::SOURCE, Source::Own.into_str())), Err(Unshareable));
}

#[test]
fn a_classs_link_pins_the_cpu_and_the_data_and_has_no_seed() {
    let published = Experiment::new(&Mode::Tune.defaults()).unwrap();
    let query = Query::read(&format!("{}&device=webgpu", published.invitation()));
    assert_eq!((query.join, query.has_seed), (Some(published.pin()), false));
    let link = link::read(&query.settings, &Vec::from_iter(Mode::all()));
    assert_eq!((Experiment::new(&link.draft.read().0), link.ignored), (Ok(published.clone()), vec![]));
    assert!(query.settings.contains("device=cpu") && !query.settings.contains("webgpu"));
    let generated = Experiment::new(&Mode::Tune.defaults().with(keys::SOURCE, Source::Builtin.into_str())).unwrap();
    assert_ne!(generated.pin(), published.pin());
    let single = experiment(Mode::Single);
    assert_eq!(
        link::read(&Query::read(&single.invitation()).settings, &Vec::from_iter(Mode::all())).draft.mode,
        Mode::Single
    );
}

#[test]
fn codes_are_found_however_they_were_pasted() {
    let c: Vec<_> = (0..11).map(|seed| code(Mode::Tune, seed).to_string()).collect();
    let pasted = [
        format!("\u{feff}[10:02] 张: here’s mine “{}”.\r\n", c[0]),
        format!("7\t\"{}\"\tyes,{};\r", c[1], c[2].to_lowercase()),
        format!("{}\n", c[3].replace('-', "–").replace('0', "O")),
        format!("{}\u{200b}{} a GH1 code, high-five\n", &c[4][..9], &c[4][9..]),
        format!("wrapped {}\n  {} there\n", &c[5][..17], &c[5][17..]),
        format!("{}10:04 AM{}{}\n", c[6], c[7], c[8]),
        format!("lost its start: {}\n", &c[9][4..]),
        format!("{} {}", &c[10][..12], &c[10][12..]),
    ];
    let tally = Tally::new(&pasted.concat(), &experiment(Mode::Tune));
    assert_eq!(faults(&tally), []);
    assert_eq!(tally.codes().iter().map(|code| code.seed).collect::<Vec<_>>(), Vec::from_iter(0..11));
}

#[test]
fn each_code_that_is_not_counted_is_named_with_its_line() {
    let good = code(Mode::Tune, 1);
    let mut forged = good;
    forged.figures[3] -= 1;
    let mut impossible = code(Mode::Tune, 3);
    impossible.figures[0] = 1 + 6 * 5;
    let text = good.to_string();
    let lines = [
        text.clone(),
        text[..29].into(),
        text.to_lowercase(),
        code(Mode::Single, 2).to_string(),
        forged.to_string(),
        text.replace("GH1", "GH2"),
        impossible.to_string(),
        code(Mode::Tune, 4).to_string(),
    ];
    let tally = Tally::new(&lines.join("\n"), &experiment(Mode::Tune));
    let named =
        [Fault::Damaged, Fault::Repeat(1), Fault::OtherExperiment, Fault::Contradicts(1), Fault::Newer, Fault::Damaged];
    assert_eq!((faults(&tally), tally.counted.len()), ((2..).zip(named).collect(), 2));

    let (is_same, sentence) = reproduction(Mode::Tune, forged, good);
    assert!(!is_same && sentence.contains("“After tuning” was given as"), "{sentence}");
    assert!(reproduction(Mode::Tune, good, good).0);
}

#[test]
fn any_one_wrong_character_is_caught() {
    let (text, experiment) = (code(Mode::Tune, 77).to_string(), experiment(Mode::Tune));
    for (place, wrong) in (4..30).flat_map(|place| "0123456789ABCDEFGHJKMNPQRSTUVWXYZ".chars().map(move |c| (place, c)))
    {
        let slip = format!("{}{wrong}{}", &text[..place], &text[place + 1..]);
        assert!(slip == text || faults(&Tally::new(&slip, &experiment)) == [(1, Fault::Damaged)], "{slip}");
    }
}

#[test]
fn a_paste_past_the_limit_names_it() {
    let tally = Tally::new(&format!("{}\n", code(Mode::Tune, 1)).repeat(MOST_CODES + 5), &experiment(Mode::Tune));
    assert_eq!(faults(&tally).last(), Some(&(MOST_CODES + 1, Fault::TooMany)));
}

#[test]
fn the_first_versions_class_link_still_opens() {
    let query = Query::read(sample("link-v1-class.txt").trim().split_once('?').unwrap().1);
    let experiment =
        Experiment::new(&link::read(&query.settings, &Vec::from_iter(Mode::all())).draft.read().0).unwrap();
    let tally = Tally::new(&query.codes, &experiment);
    assert_eq!(faults(&tally), []);
    assert!(experiment.accepts("bce58287") && !experiment.accepts("00000000"));
    assert!(reproduction(Mode::Tune, tally.codes()[3], code(Mode::Tune, 4)).1.contains("from an earlier engine"));
    assert_eq!(
        account(&tally).unwrap().verdict,
        "Tested directly, 4 runs gave 2 different rankings of the same six models. After the same tuning they gave just one. \
         The tasks’ agreement (mean tau) went from 0.68 (0.52 to 1.00) to 1.00."
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_noise_hides_a_code_or_makes_one_up(before in "(GH1-|gh|[-–é\n ]|.){0,12}", after in "(GH1–|[\n ]|.){0,12}") {
        let good = code(Mode::Tune, 5);
        prop_assert_eq!(Tally::new(&format!("{before} {good} {after}"), &experiment(Mode::Tune)).codes(), [good]);
    }
}
