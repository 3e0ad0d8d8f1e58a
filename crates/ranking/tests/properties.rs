//! What must hold on any board. Scores are drawn from a few values, so that ties are common.

mod common;

use std::ops::Range;

use goodhart_ranking::crown::{Crown, can_be_first, crown};
use goodhart_ranking::noise::{self, Mixer, Noise};
use goodhart_ranking::weak::{self, Field};
use goodhart_ranking::{Board, Model, Ranking, Rule};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::IntoEnumIterator;

use common::{NA, audit, board, scores};

fn rows(models: Range<usize>, gaps: bool) -> impl Strategy<Value = Vec<Vec<f64>>> {
    let cell = (0..12).prop_map(move |level| if gaps && level == 0 { NA } else { f64::from(level) * 0.07 });
    (models, 1..7_usize).prop_flat_map(move |(models, tasks)| vec(vec(cell.clone(), tasks), models))
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// The whole audit, with names in place of indices.
fn described(board: &Board) -> String {
    let audit = audit(board);
    let names = |models: &Vec<usize>| {
        let mut names: Vec<_> = models.iter().map(|&model| board.name(model)).collect();
        names.sort_unstable();
        names
    };
    let noise = |noise: &Noise| {
        let mut levels: Vec<_> = noise.levels().map(|(task, level)| (&board.tasks()[task].name, level)).collect();
        levels.sort_unstable();
        levels
    };
    let lines = |ranking: &Ranking| -> Vec<_> {
        ranking.standings.iter().map(|line| (board.name(line.model), line.value, line.place)).collect()
    };
    let intervals = audit.intervals.as_ref().map(|intervals| -> Vec<_> {
        intervals.models.iter().map(|it| (board.name(it.model), it.best, it.worst, it.first)).collect()
    });
    let orders = (
        Rule::iter().map(|rule| audit.ranking(rule).map(lines)).collect::<Vec<_>>(),
        intervals,
        audit.can_be_first.as_ref().map(names),
    );
    let agreement =
        (audit.diversity, audit.paper_diversity, audit.correlations.map(|taus| taus.mean()), audit.components);
    let searches = (
        audit.noise.least.map(|found| found.map(|upset| (noise(&upset.change), board.name(upset.usurper)))),
        audit.noise.worst.map(|worst| (noise(&worst.change), worst.distance)),
        audit.weak.least.map(|found| found.map(|upset| (names(&upset.change), board.name(upset.usurper)))),
        audit.weak.worst.map(|worst| (names(&worst.change), worst.distance)),
    );
    format!("{orders:?} {agreement:?} {searches:?}")
}

/// Zhang and Hardt's win rate of each of `top` among `entrants`, straight from the definition.
fn plain_win_rates(rows: &[Vec<f64>], top: &[usize], entrants: &[usize]) -> Vec<f64> {
    let share = |a: usize, b: usize| {
        let shared: Vec<_> = rows[a].iter().zip(&rows[b]).filter(|(x, y)| !x.is_nan() && !y.is_nan()).collect();
        shared.iter().filter(|(x, y)| x > y).count() as f64 / shared.len().max(1) as f64
    };
    top.iter().map(|&a| entrants.iter().map(|&b| share(a, b)).sum::<f64>() / entrants.len() as f64).collect()
}

fn plain_distance(x: &[f64], y: &[f64]) -> Option<f64> {
    let sign = |v: &[f64], a: usize, b: usize| if (v[a] - v[b]).abs() < 1e-8 { 0.0 } else { (v[a] - v[b]).signum() };
    let sum = |u, v| (0..x.len()).flat_map(|a| (0..a).map(move |b| sign(u, a, b) * sign(v, a, b))).sum::<f64>();
    Some((1.0 - sum(x, y) / (sum(x, x) * sum(y, y)).sqrt()) / 2.0).filter(|tau| tau.is_finite())
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn row_and_column_order_change_nothing(
        rows in any::<bool>().prop_flat_map(|gaps| rows(1..18, gaps)),
        order in Just((0..18).collect::<Vec<usize>>()).prop_shuffle(),
    ) {
        let first = board(&rows, &[3]);
        let shuffled = |count: usize| order.iter().copied().filter(move |&index| index < count);
        let tasks = shuffled(rows[0].len()).map(|task| first.tasks()[task].clone());
        let cells = |model: usize| shuffled(rows[0].len()).map(|task| first.models()[model].scores[task]).collect();
        let models = shuffled(rows.len()).map(|model| Model::new(first.name(model), cells(model)));
        let description = described(&first);
        prop_assert!(!description.contains("NaN") && !description.contains("inf"), "{description}");
        prop_assert_eq!(description, described(&Board::new(tasks.collect(), models.collect()).unwrap()));
    }

    #[test]
    fn the_ordinal_searches_equal_brute_force(rows in rows(10..16, true)) {
        let Ok(field) = Field::new(&scores(&board(&rows, &[]))) else { return Ok(()) };
        let (top, weak) = (field.top(), field.weak());
        let before = plain_win_rates(&rows, top, top);
        let leads = |rates: &[f64], model: usize| rates.iter().all(|rate| rate - rates[model] < 1e-8);
        let (mut furthest, mut fewest) = (None::<f64>, None::<usize>);
        for subset in 0..1_usize << weak.len() {
            let added = (0..weak.len()).filter(|bit| subset >> bit & 1 == 1).map(|bit| weak[bit]);
            let after = plain_win_rates(&rows, top, &top.iter().copied().chain(added).collect::<Vec<_>>());
            furthest = furthest.into_iter().chain(plain_distance(&before, &after)).reduce(f64::max);
            if (0..top.len()).any(|model| leads(&before, model) && !leads(&after, model)) {
                fewest = fewest.into_iter().chain([subset.count_ones() as usize]).min();
            }
        }
        prop_assert_eq!(weak::worst(&field).ok().map(|worst| worst.distance.tau), furthest);
        prop_assert_eq!(field.fewest().map(|upset| upset.change.len()), fewest);
    }

    #[test]
    fn a_capped_search_keeps_to_its_cap(rows in rows(2..12, false), cap in 0..=Noise::ALL) {
        let mixer = Mixer::new(&scores(&board(&rows, &[]))).unwrap();
        if let Ok(worst) = noise::worst(&mixer, Some(cap)) {
            prop_assert!(worst.change.most() <= cap);
            prop_assert_eq!(mixer.apply(&worst.change).distance, Some(worst.distance));
        }
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_model_that_is_better_on_every_task_never_ranks_below(mut rows in rows(2..12, true), lift in vec(0.001..0.3, 6)) {
        rows[0].iter_mut().for_each(|score| *score = score.max(0.0));
        rows[1] = rows[0].iter().zip(lift).map(|(score, lift)| score + lift).collect();
        let scores = scores(&board(&rows, &[]));
        let noisy = Mixer::new(&scores).map(|mixer| mixer.apply(&mixer.least().map(|it| it.change).unwrap_or_default()).after);
        for ranking in Rule::iter().map(|rule| rule.rank(&scores)).chain([noisy]) {
            let place = |model| ranking.as_ref().unwrap().of(model).unwrap().place;
            prop_assert!(place(1) <= place(0));
        }
    }

    #[test]
    fn the_weights_crown_the_model_or_the_blend_outscores_it(rows in rows(2..40, false)) {
        let scores = scores(&board(&rows, &[]));
        let mut crowned = Vec::new();
        for (model, ours) in rows.iter().enumerate() {
            match crown(&scores, model).unwrap() {
                Crown::Possible(noise) => {
                    prop_assert!(noise.most() <= Noise::level(0.99));
                    prop_assert_eq!(Mixer::new(&scores).unwrap().apply(&noise).after.leaders(), [model]);
                    crowned.push(model);
                }
                Crown::Impossible(blend) => {
                    let theirs = |task: usize| blend.iter().map(|&(rival, share)| share * rows[rival][task]).sum::<f64>();
                    let leads = ours.iter().enumerate().map(|(task, score)| score - theirs(task));
                    prop_assert!((blend.iter().map(|(_, share)| share).sum::<f64>() - 1.0).abs() < 1e-6);
                    prop_assert!(leads.map(|lead| lead.max(0.01 * lead)).sum::<f64>() < 1e-6);
                }
            }
        }
        prop_assert_eq!(can_be_first(&scores, &(0..rows.len()).collect::<Vec<_>>()).unwrap(), (crowned, rows.len()));
    }

    #[test]
    fn one_step_less_than_the_least_noise_unseats_nobody(rows in rows(2..10, false)) {
        let mixer = Mixer::new(&scores(&board(&rows, &[]))).unwrap();
        let upset = mixer.least();
        let level = upset.as_ref().map_or(Noise::ALL, |upset| upset.change.most() - Noise::level(0.0001));
        let leaders = mixer.apply(&Noise::default()).before.leaders();
        // A lead is linear in the weights, so it is smallest at a corner.
        for corner in 0..1 << rows[0].len() {
            let mut noise = Noise::default();
            (0..rows[0].len()).filter(|task| corner >> task & 1 == 1).for_each(|task| noise.set(task, level));
            let after = mixer.apply(&noise).after.leaders();
            prop_assert!(leaders.iter().all(|leader| after.contains(leader)));
        }
        if let Some(upset) = upset {
            let after = mixer.apply(&upset.change).after.leaders();
            prop_assert!(after.contains(&upset.usurper) && !after.contains(&upset.leader));
        }
    }
}
