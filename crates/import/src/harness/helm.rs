//! Stanford CRFM's HELM: its group tables, and the files of a single run.

use goodhart_ranking::records::{Item, ItemLog};
use serde_json::Value;

use crate::found::{Aside, Found, Outcome, Score, Series, Sheet, check_shape};
use crate::json::{count, list, number, text};
use crate::names;

/// How the names of a run's statistics begin when they are about the run, and not about the model's answers.
const BOOKKEEPING: [&str; 6] = ["num_", "finish_reason", "batch_size", "training_", "prompt_truncated", "logprob"];

pub fn read(json: &Value, _: &str) -> Option<Outcome<Found>> {
    let is_table = |json: &Value| json["header"][0]["value"].is_string() && json["rows"].is_array();
    if is_table(json) || is_table(&json[0]) {
        return Some(tables(json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice)));
    }
    if json[0]["name"]["name"].is_string() {
        return Some(stats(list(json)));
    }
    if json[0]["instance_id"].is_string() && json[0]["stats"].is_array() {
        return Some(instances(list(json)));
    }
    let (model, task) =
        run_names(json["name"].as_str().filter(|_| json["adapter_spec"].is_object())?).unwrap_or_default();
    let names = Some((text(&json["adapter_spec"]["model"]).unwrap_or(model), task));
    Some(Ok(Found { names, ..Found::new("HELM run specification") }))
}

/// The model and the task in `mmlu:subject=philosophy,method=…,model=openai_gpt2`.
pub fn run_names(run: &str) -> Option<(String, String)> {
    let key = run.find('=')?;
    let (scenario, arguments) = run.split_at(run[..key].rfind([':', '-'])?);
    let arguments = || arguments[1..].split(',');
    let model = arguments().find_map(|argument| argument.strip_prefix("model="))?.replacen('_', "/", 1);
    let is_setting = |argument: &&str| {
        ["model=", "model_deployment=", "method=", "groups="].iter().any(|key| argument.starts_with(key))
    };
    let kept = arguments().filter(|argument| !is_setting(argument)).collect::<Vec<_>>().join(",");
    Some((model, if kept.is_empty() { scenario.into() } else { format!("{scenario}:{kept}") }))
}

/// A column is `Scenario - Metric`, or in one scenario's own table, just the metric.
fn tables(tables: &[Value]) -> Outcome<Found> {
    let mut found = Found::new("HELM group table");
    for table in tables {
        let (header, rows) = (list(&table["header"]), list(&table["rows"]));
        check_shape(rows.len(), header.len())?;
        let series = |(column, heading): (usize, &Value)| {
            let whole = text(&heading["value"]).unwrap_or_default();
            let title = text(&table["title"]).filter(|_| !names::is_summary(&whole));
            let (task, metric) = whole.split_once(" - ").or(title.as_deref().zip(Some(&whole))).unwrap_or((&whole, ""));
            let values: Vec<_> = rows.iter().map(|row| number(&row[column]["value"])).collect();
            let aside = if names::is_summary(task) {
                Some(Aside::Average)
            } else {
                values.iter().all(Option::is_none).then_some(Aside::Empty)
            };
            Series {
                higher_is_better: heading["lower_is_better"].as_bool().map(|lower| !lower),
                aside,
                values,
                ..Series::new(task, metric)
            }
        };
        // A dagger or a warning sign after a name marks contamination, in some tables and not in others.
        let name = |(line, row): (usize, &Value)| {
            let name = text(&row[0]["value"]).ok_or_else(|| format!("row {line}, column 1: the name is missing"))?;
            Ok(name.trim_end_matches(['☠', '⚠', '\u{fe0f}', ' ']).to_owned())
        };
        let models = (1..).zip(rows).map(name).collect::<Outcome<_>>()?;
        found.sheets.push(Sheet {
            models,
            series: header.iter().enumerate().skip(1).map(series).collect(),
            from_harness: true,
            stamp: String::new(),
        });
    }
    Ok(found)
}

/// The unperturbed statistics of one split: the test split, if there is one.
fn plain<'a>(stats: &'a [Value], split: &'a str) -> impl Iterator<Item = (&'a str, f64)> + Clone {
    let wanted =
        move |name: &Value| name["split"] == split && name["perturbation"].is_null() && name["sub_split"].is_null();
    stats
        .iter()
        .filter(move |stat| wanted(&stat["name"]))
        .filter_map(|stat| Some((stat["name"]["name"].as_str()?, number(&stat["mean"])?)))
}

fn is_metric(name: &str) -> bool {
    !BOOKKEEPING.iter().any(|start| name.starts_with(start))
}

fn split_of<'a>(mut stats: impl Iterator<Item = &'a Value>) -> (&'static str, Option<String>) {
    if stats.any(|stat| stat["name"]["split"] == "test") {
        ("test", None)
    } else {
        ("valid", Some("There is no test split, so “valid” was used.".into()))
    }
}

fn stats(stats: &[Value]) -> Outcome<Found> {
    let (split, warning) = split_of(stats.iter());
    let items =
        plain(stats, split).find(|&(name, _)| name == "num_instances").and_then(|(_, items)| count(&items.into()));
    let metrics = plain(stats, split).filter(|&(name, _)| is_metric(name));
    let series: Vec<_> =
        metrics.map(|(metric, value)| Series::single("", metric, Score { value, error: None, items })).collect();
    if series.is_empty() {
        return Err("it holds the statistics of a HELM run, but no scores".into());
    }
    Ok(Found {
        warnings: warning.into_iter().collect(),
        ..Found::of("HELM run statistics", Sheet::run("", series, ""))
    })
}

fn instances(instances: &[Value]) -> Outcome<Found> {
    let (split, warning) = split_of(instances.iter().flat_map(|instance| list(&instance["stats"])));
    let originals = || {
        instances.iter().filter(|it| it["perturbation"].is_null() && count(&it["train_trial_index"]).unwrap_or(0) == 0)
    };
    let metrics =
        originals().flat_map(|instance| plain(list(&instance["stats"]), split)).filter(|&(name, _)| is_metric(name));
    let (metric, _) = metrics
        .take(500)
        .min_by_key(|&(name, _)| names::preference(name))
        .ok_or("it lists a HELM run’s items, but no scores")?;
    let item = |instance: &Value, split| {
        let (_, score) = plain(list(&instance["stats"]), split).find(|&(name, _)| name == metric)?;
        Some(Item::new(text(&instance["instance_id"])?, score))
    };
    let mut found = Found { warnings: warning.into_iter().collect(), ..Found::new("HELM per-item statistics") };
    let other = |instance| item(instance, "valid").map(|item| Item { validation: true, ..item });
    let items: Vec<_> = originals().filter_map(|instance| item(instance, split).or_else(|| other(instance))).collect();
    let others = items.iter().filter(|item| item.validation).count();
    found.warnings.extend(
        (others > 0).then(|| format!("Validation items, which are kept but not counted in the mean: {others}.")),
    );
    found.add_log(ItemLog { model: String::new(), task: String::new(), metric: metric.into(), items }).map(|()| found)
}
