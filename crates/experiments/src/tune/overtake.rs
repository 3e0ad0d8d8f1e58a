//! Training on the test task: a smaller model that has practised more, against a larger one.

use goodhart_benchmark::Task;
use goodhart_datasets::family::WIDTHS;
use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Chart, Table, Tone};
use goodhart_words::percent;

use super::Tune;
use super::design::{BUDGETS, PREPARATIONS, TEST_ITEMS, TuneResult};
use super::report::{model_name, share};
use crate::{Experiment, Source};

/// A task, and the smaller and the larger model on it.
#[derive(Clone, Copy)]
struct Duel {
    task: usize,
    models: [usize; 2],
}

/// The duel in which the smaller model's lead in practice is greatest, in a sentence and a picture. The deal alone picks
/// it, and every other such duel is counted beside it. Nothing if no smaller model has had more practice.
pub fn account(result: &TuneResult, budget: u32) -> Option<(String, Chart)> {
    let (levels, tuned) = (Tune::read(&result.settings).levels(), BUDGETS.iter().position(|&it| it == budget)?);
    let pairs = (0..WIDTHS.len()).flat_map(|larger| (0..larger).map(move |smaller| [smaller, larger]));
    let lead = |it: &Duel| levels[it.task][it.models[0]].saturating_sub(levels[it.task][it.models[1]]);
    let duels = (0..levels.len()).flat_map(|task| pairs.clone().map(move |models| Duel { task, models }));
    let duels: Vec<_> = duels.filter(|it| lead(it) > 0).collect();
    let scores = |it: &Duel, place: usize| it.models.map(|model| share(result.tasks[it.task].models[place][model]));
    let wins = |it: &Duel, place| scores(it, place)[0] > scores(it, place)[1];

    // Of equal leads, the one between the most different sizes.
    let duel = duels.iter().max_by_key(|it| (lead(it), it.models[1] - it.models[0]))?;
    let ([smaller, larger], [before, after]) = (duel.models.map(model_name), [0, tuned].map(|it| scores(duel, it)));
    let [more, less] = duel.models.map(|model| PREPARATIONS[usize::from(levels[duel.task][model])]);
    let task = Task::ALL[duel.task].name(result.settings.source() == Source::Builtin);
    let [won, still] = [0, tuned].map(|place| duels.iter().filter(|it| wins(it, place)).count());
    let against = |scores: [f64; 2]| scores.map(percent).join(" to ");
    let sentence = format!(
        "With {more} examples of “{task}” against {less}, {smaller} {} the larger {larger}, {}. Tuned alike, it {}, {}. In all, such upsets go from {won} to {still}.",
        if wins(duel, 0) { "overtakes" } else { "does not overtake" },
        against(before),
        match (wins(duel, 0), wins(duel, tuned)) {
            (true, false) => "falls back",
            (_, true) => "is ahead",
            _ => "is not ahead either",
        },
        against(after),
    );
    let rows = [("direct", before), ("tuned", after)].into_iter().flat_map(|(when, scores)| {
        [0, 1].map(|side| (format!("{}, {when}", model_name(duel.models[side])), duel.models[side], scores[side]))
    });
    let bar = |(name, model, score): (String, usize, f64)| Bar {
        badge: Badge::new(name, Tone::Series(model)),
        from: 0.0,
        to: 100.0 * score,
        dot: None,
        note: percent(score),
    };
    let chart = Chart {
        title: format!("Practice against size, on “{task}”"),
        summary: format!(
            "On {TEST_ITEMS} new items, so a gap of a few points may be luck. Of all {} cases of a smaller model with more \
             practice, it wins {won}, and after tuning {still}.",
            duels.len()
        ),
        table: Table::new(["Model", "Score"]).with_rows(rows.clone().map(|it| vec![it.0, percent(it.2)])),
        picks: Vec::new(),
        plot: Plot::new(Bars { axis: Axis::new("Score (%)", 0.0, 100.0), bars: rows.map(bar).collect() }),
    };
    Some((sentence, chart))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tune::PREPARATION;
    use crate::{Device, Mode};

    #[test]
    fn the_deal_picks_the_duel_and_a_miss_is_told() {
        let told = |deal: &str, direct: [u32; 6]| {
            let settings = Mode::Tune.defaults().with(PREPARATION, deal);
            let mut result =
                TuneResult { settings, device: Device::Cpu, data: String::new(), engine: 1, tasks: Default::default() };
            result.tasks.iter_mut().for_each(|task| task.models = [[50, 100, 150, 200, 250, 300]; BUDGETS.len()]);
            result.tasks[1].models[0] = direct;
            account(&result, 600)
        };
        let deal = "333333-363331-333333-333333-333333";
        let (sentence, chart) = told(deal, [0, 200, 0, 0, 0, 100]).unwrap();
        assert!(sentence.contains(
            "against 8, Width 8 overtakes the larger Width 128, 40% to 20%. Tuned alike, it falls back, 20% to 60%."
        ));
        assert!(
            chart
                .summary
                .ends_with("all 8 cases of a smaller model with more practice, it wins 4, and after tuning 0.")
        );
        assert!(told(deal, [0; 6]).unwrap().0.contains("does not overtake"));
        assert_eq!(told("equal", [0; 6]), None);
    }
}
