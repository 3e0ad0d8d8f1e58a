//! Tables that a known tool writes, and what its own rules add to the roles of their columns.

use super::frame::Frame;
use crate::doubt::{Correction, Doubt};
use crate::measurement::{Series, Sheet};
use crate::names::{self, among, metrics, numbers};
use crate::reading::{Choices, Role};

/// How many of a run table's metrics are offered.
const MOST_OFFERED: usize = 4;
const RUN_NAMES: &str = "tags mlflow run name|mlflow run name|run name|name";
const TRACKERS: [&str; 2] = [
    "state|sweep|runtime|created|notes|user|tags|wandb",
    "run id|experiment id|artifact uri|source type|source name|start time|status",
];

pub enum Known {
    /// A leaderboard of one benchmark: its name, and its metrics, of which it ranks by the first that a table has.
    Benchmark(&'static str, &'static str),
    /// The runs in Weights & Biases or MLflow, with whatever their owner logged.
    Runs,
}

/// It settles the roles that the tool's schema gives, where the user has not.
pub fn recognise(frame: &mut Frame) -> Option<Known> {
    let words: Vec<_> = frame.header.iter().map(|heading| names::words(heading)).collect();
    let count = |list: &str| list.split('|').filter(|name| words.iter().any(|it| it == name)).count();
    // Our own export has only scores after these, and then perhaps its caption.
    let is_by_rule =
        |it: &String| it.starts_with("Overall (") && it.ends_with(')') && it[9..].starts_with(char::is_lowercase);
    if frame.header.starts_with(&["Model".into(), "Rank".into()]) && frame.header.get(2).is_some_and(is_by_rule) {
        let scored = frame.header.len()
            - usize::from(
                frame.header.last().is_some_and(|last| last == "Notes")
                    && frame.profiles[frame.header.len() - 1].texts > 0,
            );
        let scores = std::iter::repeat_n(Role::Score, scored - 3);
        let roles = [Role::Name, Role::Derived, Role::Derived].into_iter().chain(scores).chain([Role::Other]);
        if frame.profiles[1..scored].iter().all(|profile| profile.texts == 0) {
            frame.settled.iter_mut().zip(roles).for_each(|(settled, role)| *settled = settled.or(Some(role)));
        }
        return None;
    }
    if count("win rate|n wins|n total") == 3 {
        return Some(Known::Benchmark("AlpacaEval", "length controlled winrate|win rate|discrete win rate"));
    }
    if count("edit format|test cases|pass rate 1") == 3 {
        return Some(Known::Benchmark("Aider", "pass rate 2|pass rate 1"));
    }
    if TRACKERS.iter().all(|tracker| count(tracker) < 3) {
        return None;
    }
    let is_filled = |&column: &usize| frame.body.iter().any(|&row| !frame.text(row, column).is_empty());
    let named = |list: &'static str| list.split('|').filter_map(|name| words.iter().position(|it| it == name));
    let name = named(RUN_NAMES).chain(named("run id")).find(is_filled)?;
    let ids = named("run id").next();
    let is_logged = |heading: &str| heading.starts_with("metrics.");
    let has_prefixes = frame.header.iter().any(|heading| is_logged(heading));
    let is_score = |column: usize| {
        let heading = &frame.header[column];
        let is_metric = if has_prefixes { is_logged(heading) } else { metrics::is_metric(heading) };
        is_metric && !frame.profiles[column].is_text()
    };
    let scores: Vec<_> = frame.columns().filter(|&column| is_score(column)).collect();
    for column in (0..words.len()).filter(|_| !scores.is_empty()) {
        let other = numbers::surely(&frame.header[column]).map_or(Role::Setting, |aside| aside.role());
        let role = if column == name { Some(Role::Name) } else { (!scores.contains(&column)).then_some(other) };
        frame.settled[column] = frame.settled[column].or(role);
    }

    frame.ids = ids;
    Some(Known::Runs)
}

impl Known {
    pub fn finish(self, sheet: &mut Sheet, choices: &Choices) -> Option<Doubt> {
        let Self::Benchmark(task, ranked) = self else { return which_metric(sheet, choices) };
        let main = ranked.split('|').find(|name| {
            sheet.series.iter().any(|it| names::words(&it.task) == *name && it.present().next().is_some())
        });
        let find =
            |name: &str| sheet.series.iter().find(|it| names::words(&it.task) == name).map(|it| it.values.clone());
        let (errors, items) = (["lc standard error", "standard error"].map(find), find("n total"));
        for series in sheet.series.iter_mut().filter(|series| among(ranked, &names::words(&series.task))) {
            let words = names::words(&series.task);
            if let Some(items) = &items {
                let errors = ranked.split('|').zip(&errors).find(|it| it.0 == words).and_then(|it| it.1.clone());
                series.errors =
                    errors.unwrap_or_default().into_iter().map(|it| it.filter(|&error| error >= 0.0)).collect();
                series.items = items.iter().map(|count| count.map(|count| count as u32)).collect();
            }
            (series.main, series.aside, series.percent) = (Some(&*words) == main, None, true);
            series.metric = std::mem::replace(&mut series.task, task.into());
        }
        None
    }
}

fn which_metric(sheet: &mut Sheet, choices: &Choices) -> Option<Doubt> {
    // `epoch/accuracy` and `epoch/loss` are two things that were logged, and no task.
    for series in sheet.series.iter_mut().filter(|series| !series.metric.is_empty()) {
        series.task = format!("{}/{}", series.task, std::mem::take(&mut series.metric));
    }
    let mut used: Vec<&Series> = sheet.series.iter().filter(|series| series.aside.is_none()).collect();
    let is_held_out = |name: &str| ["val", "test", "eval"].iter().any(|split| names::words(name).contains(split));
    used.sort_by_cached_key(|it| (!is_held_out(&it.task), metrics::preference(&it.task), it.task.clone()));
    let is_chosen = !choices.only.is_empty() || choices.tasks.iter().any(|task| task.used.is_some());
    let answer = |series: &&Series| (series.task.clone(), Correction::Only(series.task.clone()));
    (used.len() > 1 && !is_chosen).then(|| Doubt {
        question: "The runs logged several metrics. Which one should rank them?".into(),
        answers: used.iter().take(MOST_OFFERED).map(answer).collect(),
    })
}
