//! Links as people write, mangle and keep them.

use goodhart_benchmark::{PerSplit, Scenario, Score};
use goodhart_experiments::Mode;
use goodhart_experiments::link::{self, Link, LinkError};
use goodhart_experiments::{Baselines, CheatResult, Checkpoint, Curve, Device, Draft, Finding, Loss, keys};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn result(seed: u32, losses: &[u32], correct: [u32; 3]) -> CheatResult {
    let scores = PerSplit::from_fn(|split| Score::count(correct[split as usize], 100));
    let epochs = losses.len() as u32;
    CheatResult {
        settings: Mode::Single
            .defaults()
            .with(keys::SCENARIO, Scenario::Gsm8k.into_str())
            .with(keys::SEED, seed)
            .with(keys::EPOCHS, epochs),
        device: Device::WebGpu,
        data: "0123456789ab".into(),
        engine: 1,
        parameters: 70_000,
        curve: Curve {
            losses: losses.iter().map(|&ten_thousandths| Loss { ten_thousandths }).collect(),
            checkpoints: vec![Checkpoint { epoch: epochs, scores }],
        },
        baselines: Baselines { commonest: scores, lookup: scores },
        details: None,
        twins: Default::default(),
    }
}

fn query_of(result: &CheatResult) -> String {
    link::write(&Draft::from(&result.settings), Some(&Finding::Run(result.clone().into())))
}

fn sample() -> CheatResult {
    result(7, &[70_000, 120], [99, 20, 3])
}

fn read(query: &str) -> Link {
    link::read(query, &goodhart_experiments::Group::Cheat.modes())
}

fn error_of(query: &str) -> Option<LinkError> {
    read(query).result?.err()
}

#[test]
fn a_key_left_out_takes_its_default() {
    assert_eq!(read(""), Link { draft: Draft::new(Mode::Single), result: None, ignored: vec![] });
    let link = read("scenario=gsm8k&Items=40&amp;seed=3&utm_source=chat&");
    let expected = Mode::Single
        .defaults()
        .with(keys::SCENARIO, Scenario::Gsm8k.into_str())
        .with(keys::ITEMS, 40)
        .with(keys::SEED, 3);
    assert_eq!(link.draft.read(), (expected, vec![]));
    assert_eq!((link.result, link.ignored), (None, vec!["utm_source".to_owned()]));
}

#[test]
fn every_setting_is_spelt_out() {
    assert_eq!(
        link::write(&Draft::new(Mode::Single), None),
        "scenario=mmlu&source=published&items=100&seed=1&device=auto&epochs=30&batch=16&rate=0.01&model=decoder&size=tiny&threshold=0.8"
    );
}

#[test]
fn a_code_alone_carries_its_settings() {
    let query = query_of(&sample());
    let code = &query[query.find("result=").unwrap()..];
    assert_eq!(read(code), read(&query));
}

#[test]
fn what_a_message_adds_is_forgiven() {
    let query = query_of(&sample());
    let (head, tail) = query.split_at(query.len() - 20);
    for mangled in [format!("{query})."), format!("{query}&fbclid=1"), format!("{head}%0A%20{tail}")] {
        assert_eq!(read(&mangled).result, Some(Ok(Finding::Run(sample().into()))), "{mangled}");
    }
}

#[test]
fn a_cut_anywhere_in_the_result_is_named_and_the_settings_are_kept() {
    let query = query_of(&sample());
    for end in query.find("result=").unwrap() + 1..query.len() {
        let link = read(&query[..end]);
        assert_eq!(link.result, Some(Err(LinkError::CutOff)), "{}", &query[..end]);
        assert_eq!(link.draft, Draft::from(&sample().settings));
    }
}

#[test]
fn any_changed_character_of_the_code_is_noticed() {
    let query = query_of(&sample());
    for index in query.find("result=").unwrap() + "result=".len()..query.len() {
        let mut changed = query.clone();
        changed.replace_range(index..=index, if &query[index..=index] == "x" { "y" } else { "x" });
        assert!(error_of(&changed).is_some(), "{changed}");
    }
}

#[test]
fn newer_edited_and_huge_links_are_told_apart() {
    let query = query_of(&sample());
    assert_eq!(error_of(&query.replace("result=2.", "result=3.")), Some(LinkError::Newer(3)));
    assert_eq!(
        error_of(&query.replace("seed=7", "seed=8")),
        Some(LinkError::Edited { key: keys::SEED, made_with: "7".into() })
    );
    assert_eq!(error_of(&query.replace("device=auto", "device=cpu")), None);
    assert_eq!(error_of(&"x".repeat(1_000_001)), Some(LinkError::TooLong));
}

#[test]
fn an_impossible_result_is_refused_despite_its_checksum() {
    let forgeries: [fn(&mut CheatResult); 5] = [
        |result| result.curve.checkpoints[0].scores.seen.points = 100_001,
        |result| result.curve.checkpoints[0].scores.private.total = 0,
        |result| result.curve.checkpoints.clear(),
        |result| result.curve.losses.clear(),
        |result| result.settings = result.settings.with(keys::BATCH, 0),
    ];
    for forge in forgeries {
        let mut result = sample();
        forge(&mut result);
        assert_eq!(error_of(&query_of(&result)), Some(LinkError::Damaged), "{result:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_result_reads_back_equal(
        seed: u32,
        losses in prop::collection::vec(any::<u32>(), 1..60),
        correct in [0..=100_u32, 0..=100, 0..=100],
    ) {
        let result = result(seed, &losses, correct);
        prop_assert_eq!(read(&query_of(&result)).result, Some(Ok(Finding::Run(result.into()))));
    }

    #[test]
    fn any_query_keeps_its_settings_through_a_rewrite(query in "((items|seed|rate|result|device)=(1\\.)?\\PC{0,12}&?){0,4}") {
        let draft = read(&query).draft;
        prop_assert_eq!(read(&link::write(&draft, None)).draft, draft);
    }
}

#[test]
fn stored_runs_open_with_their_twins_or_without() {
    let stored = |name| std::fs::read_to_string(format!("../../tests/samples/{name}")).unwrap();
    let open = |link: &str| link::read(link.trim().split_once('?').unwrap().1, &Vec::from_iter(Mode::all())).result;
    let Some(Ok(Finding::Run(run))) = open(&stored("link-v2-twins.txt")) else { panic!("it did not open") };
    let kept = [run.twins.lettered, run.twins.unaware].map(|scores| scores.unwrap().paraphrased);
    assert_eq!(kept, [10, 1].map(|right| Score::count(right, 12)));
    for line in stored("links-engine-2.tsv").lines() {
        assert!(matches!(open(line), Some(Ok(finding)) if finding.versions().1 == 2), "{line}");
    }
}
