//! Decides which of a table's columns are tasks, and why each of the others is not.

use std::collections::{HashMap, HashSet};

use super::gather::{ASSUMPTIONS, Draft, Gathered};
use crate::found::{Aside, Outcome, Series, Sheet, quote, some_of};
use crate::names::{self, Spread};

/// AlpacaEval's win rates are metrics of one benchmark. The first is the one that it ranks by.
const ALPACA_EVAL: [&str; 3] = ["length controlled winrate", "win rate", "discrete win rate"];

pub fn classify(
    Gathered { mut models, mut drafts, warnings: earlier }: Gathered,
    warnings: &mut Vec<String>,
) -> Outcome<Sheet> {
    warnings.extend(earlier);
    drop_summary_rows(&mut models, &mut drafts, warnings);
    for draft in &mut drafts {
        if let Some((task, metric)) =
            names::task_and_metric(&draft.series.task).filter(|_| draft.series.metric.is_empty())
        {
            (draft.series.task, draft.series.metric) = (task.into(), metric.into());
        }
    }
    name_plain_metrics(&mut drafts);
    by_name(&mut drafts);
    for draft in &mut drafts {
        by_content(draft, warnings)?;
    }
    for (kind, assumption) in ASSUMPTIONS.iter().enumerate() {
        let first =
            drafts.iter().filter(|draft| draft.series.aside.is_none()).find_map(|draft| draft.assumed[kind].as_ref());
        warnings.extend(first.map(|place| format!("{assumption} (first in {place}).")));
    }

    let mut series: Vec<_> = drafts.into_iter().map(|draft| draft.series).collect();
    find_unnamed_average(&mut series, models.len());
    join_alpaca_eval(&mut series);
    if series.iter().all(|series| series.present().next().is_none()) {
        return Err("it has no column of scores".into());
    }
    let unscored = (0..models.len()).filter(|&model| series.iter().all(|series| series.get(model).is_none()));
    let unscored = some_of(unscored.map(|model| quote(&models[model])), 5);
    warnings.extend((!unscored.is_empty()).then(|| format!("Kept as models, though they have no scores: {unscored}.")));
    Ok(Sheet { models, series, ..Sheet::default() })
}

/// A row of column means is no model.
fn drop_summary_rows(models: &mut Vec<String>, drafts: &mut [Draft], warnings: &mut Vec<String>) {
    let ends = [models.len().saturating_sub(1), 0];
    for row in ends {
        if models.len() > 2 && models.get(row).is_some_and(|name| names::is_summary(name)) {
            warnings.push(format!("Set aside as an average of the models: {}.", quote(&models.remove(row))));
            for Draft { series, .. } in drafts.iter_mut() {
                remove(&mut series.values, row);
                remove(&mut series.errors, row);
                remove(&mut series.items, row);
            }
        }
    }
}

fn remove<T>(cells: &mut Vec<T>, index: usize) {
    if index < cells.len() {
        cells.remove(index);
    }
}

/// Beside `piqa/acc_norm`, a plain `piqa` is that task's main metric.
fn name_plain_metrics(drafts: &mut [Draft]) {
    let named = drafts.iter().filter(|draft| !draft.series.metric.is_empty());
    let named: HashSet<_> = named.map(|draft| draft.series.task.to_lowercase()).collect();
    for Draft { series, .. } in drafts {
        if series.metric.is_empty() && series.aside.is_none() && named.contains(&series.task.to_lowercase()) {
            (series.metric, series.main) = ("score".into(), true);
        }
    }
}

/// OpenCompass sums a benchmark's parts up in a row. Without the parts, that row is all there is of the benchmark.
fn sums_up_others(series: &Series, drafts: &[Draft]) -> bool {
    let start = || series.task.split(['_', '-', ' ']).next().unwrap_or_default().to_lowercase();
    let is_part = |other: &Series| !other.metric.ends_with("_average") && other.task.to_lowercase().contains(&start());
    series.metric.ends_with("_average") && drafts.iter().any(|other| is_part(&other.series))
}

fn by_name(drafts: &mut [Draft]) {
    let full = |series: &Series| names::words(&format!("{} {}", series.task, series.metric));
    let known: HashMap<_, _> =
        drafts.iter().enumerate().rev().map(|(index, draft)| (full(&draft.series), index)).collect();
    let scored = || drafts.iter().filter(|draft| draft.numbers > draft.texts).map(|draft| &draft.series);
    let (columns, suffixed) =
        (scored().count(), scored().filter(|series| names::ends_as_summary(&series.task)).count());

    for index in 0..drafts.len() {
        let series = &drafts[index].series;
        let (name, whole) = (format!("{} {}", series.task, series.metric), full(series));
        let twin = |ending: &str| whole.strip_suffix(ending).is_some_and(|rest| known.contains_key(rest));
        let spread = names::spread(name.trim_end());
        let owner = spread.as_ref().and_then(|Spread { of, .. }| match of.as_str() {
            "" => index.checked_sub(1),
            "lc" => known.get(ALPACA_EVAL[0]).copied(),
            _ => known.get(of).copied(),
        });
        let guesses = [
            (owner.is_some(), Aside::Spread),
            (twin(" raw"), Aside::Repeat),
            (twin(" rank"), Aside::Rank),
            (
                sums_up_others(series, drafts) || names::ends_as_summary(&series.task) && 2 * suffixed <= columns,
                Aside::Average,
            ),
            (whole == "score" && columns > 2, Aside::Average),
        ];
        // "SE" and "CI" alone, or after another column's name, are spreads. Elsewhere they may be part of a task's name.
        let is_plain =
            |aside: &Aside| *aside != Aside::Spread || whole.ends_with("stderr") || whole.ends_with("standard error");
        let named = names::aside(&series.task)
            .filter(is_plain)
            .filter(|_| series.metric.is_empty() || names::is_summary(&series.task));
        let aside = series.aside.or(named).or(guesses.into_iter().find(|&(fits, _)| fits).map(|(_, aside)| aside));
        drafts[index].series.aside = aside;

        if let Some(owner) =
            owner.filter(|_| spread.is_some_and(|spread| spread.is_standard_error) && drafts[index].fault.is_none())
        {
            let errors = drafts[index].series.values.iter().map(|error| error.filter(|&error| error >= 0.0)).collect();
            drafts[owner].series.errors = errors;
        }
    }
    // A table of nothing but averages is about them.
    if drafts.iter().all(|draft| draft.series.aside.is_some() || draft.numbers <= draft.texts) {
        drafts
            .iter_mut()
            .filter(|draft| draft.series.aside == Some(Aside::Average))
            .for_each(|draft| draft.series.aside = None);
    }
}

/// A column of numbers with a stray word in it is an error. A column of words with a stray number is a label.
fn by_content(draft: &mut Draft, warnings: &mut Vec<String>) -> Outcome<()> {
    let series = &mut draft.series;
    if let Some(fault) = draft.fault.take() {
        if series.aside.is_none() && draft.numbers >= draft.texts {
            return Err(fault);
        }
        if series.aside.is_none() && draft.numbers > 0 {
            warnings.push(format!("{} is mostly not numbers, as in {fault}.", quote(&series.task)));
        }
        series.values.clear();
        series.aside.get_or_insert(Aside::Text);
    }
    let counts_from =
        |first: f64| series.values.iter().zip(0..).all(|(&value, step)| value == Some(first + f64::from(step)));
    if series.values.is_empty() {
        series.aside.get_or_insert(Aside::Empty);
    } else if series.task.starts_with("Column ") && (counts_from(0.0) || counts_from(1.0)) {
        series.aside = Some(Aside::Rank);
    }
    Ok(())
}

/// Sets aside a first or last column that is the mean of the others, as far as rounding allows.
fn find_unnamed_average(series: &mut [Series], models: usize) {
    let used: Vec<_> = (0..series.len()).filter(|&index| series[index].aside.is_none()).collect();
    let [first, _, .., last] = used[..] else { return };
    let found = [first, last].into_iter().find(|&candidate| {
        let others: Vec<_> = used.iter().filter(|&&index| index != candidate).map(|&index| &series[index]).collect();
        others.iter().all(|other| other.values != series[candidate].values)
            && is_mean(&series[candidate], &others, models)
    });
    if let Some(index) = found {
        series[index].aside = Some(Aside::Average);
    }
}

fn is_mean(candidate: &Series, others: &[&Series], models: usize) -> bool {
    let tolerance =
        (precision(candidate) + others.iter().map(|other| precision(other)).fold(f64::INFINITY, f64::min)) * 0.501;
    // The odds of so many rows fitting by luck, given how far apart their scores are.
    let (mut rows, mut misses, mut luck) = (0, 0, 1.0);
    for model in 0..models {
        let cells: Option<Vec<_>> = others.iter().map(|other| Some(other.get(model)?.value)).collect();
        let Some((cells, claimed)) = cells.zip(candidate.get(model)) else { continue };
        let mean = cells.iter().sum::<f64>() / cells.len() as f64;
        let spread = cells.iter().map(|cell| (cell - mean).abs()).sum::<f64>() / cells.len() as f64;
        rows += 1;
        if (claimed.value - mean).abs() > tolerance {
            misses += 1;
        } else {
            luck *= (2.0 * tolerance / spread).min(1.0);
        }
    }
    rows > 2 && 20 * misses <= rows && luck < 1e-3
}

/// The step to which a column was rounded.
fn precision(series: &Series) -> f64 {
    let fits = |step: &f64| series.present().all(|value| (value / step - (value / step).round()).abs() < 1e-6);
    [1.0, 0.1, 0.01, 1e-3, 1e-4, 1e-5].into_iter().find(fits).unwrap_or(1e-6)
}

fn join_alpaca_eval(series: &mut [Series]) {
    let has = |name: &str| series.iter().any(|series| names::words(&series.task) == name);
    if has("win rate") && has("n wins") && has("n total") {
        let items =
            series.iter().find(|series| names::words(&series.task) == "n total").map(|series| series.values.clone());
        for series in series.iter_mut().filter(|series| ALPACA_EVAL.contains(&names::words(&series.task).as_str())) {
            series.main = names::words(&series.task) == ALPACA_EVAL[0];
            series.metric = std::mem::replace(&mut series.task, "AlpacaEval".into());
            series.items = items.iter().flatten().map(|count| count.map(|count| count as u32)).collect();
        }
    }
}
