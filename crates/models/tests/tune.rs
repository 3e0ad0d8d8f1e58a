//! Train-before-test, with the shipped family on the generated tasks.

use goodhart_benchmark::{Task, generate};
use goodhart_datasets::family::{self, Family};
use goodhart_experiments::Mode;
use goodhart_experiments::tune::design::{Preparation, TaskScores};
use goodhart_experiments::tune::examples::TESTING;
use goodhart_models::{Backend, tune};

/// The first task alone, with each model prepared to its own level.
fn run(levels: [u8; 6]) -> TaskScores {
    let file = std::fs::read(format!("../../public/{}", family::PATH)).expect("the family is committed");
    let settings =
        Mode::Tune.defaults().with(goodhart_experiments::tune::PREPARATION, Preparation::ByHand([levels; 5]).id());
    let (sets, family) =
        ([generate::classified(Task::Assistant, TESTING.end, 1)], Family::read(&file).expect("it is whole"));
    pollster::block_on(tune::run(settings, (&sets, &family, String::new()), &Backend::cpu(), async |_| {}))
        .expect("the tuning runs")
        .tasks[0]
}

#[test]
fn preparation_decides_the_direct_order_and_size_the_tuned_one() {
    let TaskScores { commonest, models: [direct, .., tuned] } = run([0, 0, 6, 0, 0, 0]);
    assert!(direct[2] > direct[5] && tuned[2] < tuned[5] && tuned[5] > 3 * commonest, "{direct:?} {tuned:?}");
}

#[test]
fn heads_that_train_side_by_side_do_not_affect_each_other() {
    let [first, second] =
        [[3, 0, 0, 0, 0, 3], [3, 2, 2, 2, 2, 3]].map(|levels| run(levels).models.map(|it| [it[0], it[5]]));
    assert_eq!(first, second);
}
