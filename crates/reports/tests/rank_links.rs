//! Links to `#/rank`, as people keep, write and mangle them.

use goodhart_ranking::noise::Noise;
use goodhart_ranking::{Board, Model, Rule, Selection, Task};
use goodhart_reports::rank::link::{self, Problem};
use goodhart_reports::rank::settings::{Listing, RankSettings, Shake, Sort};
use proptest::collection::{btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Of format version 1, and never remade.
const SAMPLE: &str = include_str!("../../../tests/samples/link-v1-rank.txt");

#[test]
fn a_stored_link_of_version_1_means_what_it_did() {
    let query = SAMPLE.trim().trim_start_matches("#/rank?");
    let mut noise = Noise::default();
    noise.set(0, 250_000_000);
    noise.set(4, 994_009_674);
    let expected = RankSettings {
        selection: Selection { models_off: vec![2, 6, 7, 8], tasks_off: vec![7] },
        shake: Some(Shake::Noise),
        noise,
        added: vec![39, 40],
        cap: Some(100_000_000),
        model: Some("DeBERTa + CLEVER".into()),
        pair: Some((1, 4)),
        listing: Listing {
            rule: Some(Rule::Copeland),
            sort: Sort::Task(2),
            reversed: true,
            search: "bert".into(),
            page: 1,
        },
        ..RankSettings::of("glue")
    };
    assert_eq!(link::write(&expected), query);
    assert_eq!(link::read(query), (expected, vec![]));
}

#[test]
fn a_bad_part_is_named_and_the_rest_is_kept() {
    let (settings, problems) = link::read("board=GLUE&amp;cap=101&without=9-3&skip=2&utm=x&noise=1:NaN");
    assert_eq!(
        settings,
        RankSettings { selection: Selection { models_off: vec![], tasks_off: vec![1] }, ..RankSettings::of("glue") }
    );
    assert_eq!(problems.len(), 4);
    assert_eq!(
        problems[0].to_string(),
        "In this link, “cap” must be a percentage from 0 to 100, but it is “101”. That setting was left out."
    );
    assert_eq!(link::read("v=2&board=glue&cap=5"), (RankSettings::of("glue"), vec![Problem::Newer(2)]));
    assert_eq!(link::read("board=../index").0, RankSettings::default());
    assert_eq!(link::read(&"x".repeat(1_000_001)).1, [Problem::TooLong]);
}

#[test]
fn what_the_board_lacks_is_taken_out_and_named() {
    let board = Board::new(vec![Task::new("A")], vec![Model::new("x", vec![None])]).unwrap();
    let (mut settings, _) = link::read("without=1-2&skip=2&noise=1:5,3:5&added=7&model=y&pair=1,2&sort=2");
    let problems = link::fit(&mut settings, &board);
    assert_eq!((link::write(&settings).as_str(), problems.len()), ("v=1&board=helm-lite&without=1&noise=1:5", 7));
    assert!(problems[0].to_string().contains("“without” names model 2, which this board does not have"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_state_reads_back_equal(
        lists in vec(btree_set(0..60_usize, 0..30), 3),
        levels in vec(0..=Noise::ALL, 0..9),
        cap in option::of(0..=Noise::ALL),
        model in option::of("[^\\s].{0,9}[^\\s]"),
        rule in option::of(select(Vec::from_iter(<Rule as strum::IntoEnumIterator>::iter()))),
        (sort, reversed) in (select(&[Sort::Rank, Sort::Name, Sort::Task(0), Sort::Task(9)][..]), any::<bool>()),
    ) {
        let [models_off, tasks_off, added] = [0, 1, 2].map(|index| lists[index].iter().copied().collect());
        let mut noise = Noise::default();
        levels.into_iter().enumerate().for_each(|(task, level)| noise.set(task, level));
        let listing = Listing { rule, sort, reversed, ..Listing::default() };
        let settings = RankSettings { selection: Selection { models_off, tasks_off }, noise, added, cap, model, listing, ..RankSettings::default() };
        prop_assert_eq!(link::read(&link::write(&settings)), (settings, vec![]));
    }
}
