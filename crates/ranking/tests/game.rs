//! The leaderboard game against its worked example, and against a search that knows no formula.

use goodhart_ranking::game::{Broken, Game, LongRun, Rules, fit};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn example(tuning: f64) -> Rules {
    let (capabilities, rewards) = (vec![0.6, 0.3, 0.0], vec![1.0, 0.5, 0.0]);
    Rules { capabilities, returns: 0.25, cost: 0.001, rewards, tuning, range: [0.25, 1.0] }
}

/// The most that anyone gains by moving alone from no effort, over a fine grid of all affordable efforts.
fn best_deviation(game: &Game) -> f64 {
    let Rules { rewards, cost, .. } = game.rules();
    let gain = |developer: usize, effort: f64| {
        let ahead =
            (0..rewards.len()).filter(|&it| it != developer && game.score(it, 0.0) >= game.score(developer, effort));
        rewards[ahead.count()] - cost * effort - rewards[developer]
    };
    let efforts = || (1..=2000).map(|step| f64::from(step) / 2000.0 * rewards[0] / cost);
    (0..rewards.len()).flat_map(|developer| efforts().map(move |effort| gain(developer, effort))).fold(0.0, f64::max)
}

fn games() -> impl Strategy<Value = Game> {
    let steps = prop::collection::vec((0.05..0.6, 0.0..0.5), 1..6);
    (steps, 0.1..1.0, 0.0005..0.01, 0.0..600.0).prop_map(|(steps, returns, cost, tuning)| {
        let from_the_top =
            |pick: fn(&(f64, f64)) -> f64| (0..=steps.len()).map(|from| steps[from..].iter().map(pick).sum()).collect();
        let (capabilities, rewards) = (from_the_top(|step| step.0), from_the_top(|step| step.1));
        Game::new(Rules { capabilities, returns, cost, rewards, tuning, range: [0.0, 1.0] })
            .expect("the rules are sound")
    })
}

#[test]
fn the_worked_example_is_calm_from_214_51() {
    let game = Game::new(example(0.0)).unwrap();
    assert!((game.threshold() - 214.51).abs() < 0.005);
    assert!((game.to_match(1, 0, 0.0) - 2.3201).abs() < 5e-5);
    assert_eq!([214.5, 214.52].map(|tuning| game.varied(tuning, 1.0).is_calm()), [false, true]);
}

#[test]
fn below_the_threshold_the_race_escalates_collapses_and_repeats() {
    let game = Game::new(example(20.0)).unwrap();
    let runner_up: Vec<_> = game.play(game.idle(), None, 120).iter().map(|efforts| efforts[1]).collect();
    assert!(runner_up.windows(2).filter(|pair| pair[1] < pair[0]).count() >= 3);
    let LongRun { wasted, misordered } = game.long_run();
    assert!(wasted > 0.05 && misordered > 0.05);
    assert!(game.play(vec![0.0, 70.0, 0.0], Some(1), 20).iter().all(|efforts| efforts[1] == 70.0));
}

#[test]
fn each_broken_assumption_is_named() {
    let broken = |change: fn(&mut Rules)| {
        let mut rules = example(0.0);
        change(&mut rules);
        Game::new(rules).unwrap_err()
    };
    assert_eq!(broken(|it| it.capabilities.truncate(1)), Broken::Developers);
    assert_eq!(broken(|it| it.capabilities[1] = 0.6), Broken::Capabilities);
    assert_eq!(broken(|it| it.rewards.truncate(2)), Broken::Places(3));
    assert_eq!(broken(|it| it.rewards[2] = 0.7), Broken::Rewards);
    assert_eq!(broken(|it| it.returns = 1.5), Broken::Returns);
    assert_eq!(broken(|it| (it.capabilities[0], it.returns) = (9.0, 0.01)), Broken::Spread);
    assert_eq!(broken(|it| it.cost = 0.0), Broken::Cost);
    assert_eq!(broken(|it| it.tuning = f64::NAN), Broken::Tuning);
    assert_eq!(broken(|it| it.range = [0.5, 0.5]), Broken::Range);
}

#[test]
fn the_fit_recovers_the_curves_that_made_its_points() {
    let game = Game::new(example(0.0)).unwrap();
    let curve = |developer: usize| {
        [5.0, 40.0, 300.0].map(|x| x * (1 + developer) as f64).map(|x| (x, game.score(developer, x))).into()
    };
    let (capabilities, returns) = fit(&[0, 1, 2].map(curve), [0.25, 1.0]).unwrap();
    assert!(
        (returns - 0.25).abs() < 1e-9 && capabilities.iter().zip([0.6, 0.3, 0.0]).all(|(a, b)| (a - b).abs() < 1e-9)
    );
    assert_eq!(fit(&[vec![(1.0, 0.5)]], [0.0, 1.0]), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 128, ..ProptestConfig::default() })]

    #[test]
    fn the_formula_agrees_with_a_direct_search(game in games()) {
        if game.is_calm() {
            prop_assert!(best_deviation(&game) < 1e-9);
            prop_assert_eq!(game.long_run(), LongRun { wasted: 0.0, misordered: 0.0 });
        } else {
            prop_assert!(game.long_run().wasted > 0.0);
            // Very near the threshold, the profit is finer than the search's grid.
            prop_assert!(best_deviation(&game) > 0.0 || game.rules().tuning > 0.95 * game.threshold());
        }
    }

    #[test]
    fn an_equilibrium_stays_one_as_tuning_grows(game in games(), more in 0.0..5000.0) {
        prop_assert!(best_deviation(&game.varied(game.threshold() + more, 1.0)) < 1e-9);
    }
}
