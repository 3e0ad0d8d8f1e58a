//! EleutherAI's lm-evaluation-harness, before and after 0.4, and its per-item logs.

use goodhart_ranking::records::{Item, ItemLog};
use serde_json::Value;

use crate::found::{Aside, Found, Outcome, Path, Score, Series, Sheet, quote};
use crate::json::{count, fields, list, number, text};
use crate::names;

/// Fields of a per-item log that are not metrics.
const BOOKKEEPING: [&str; 4] = ["doc_id", "target", "doc", "filter"];

pub fn read(json: &Value, path: &str) -> Option<Outcome<Found>> {
    let marks = ["versions", "config", "configs", "n-shot", "config_general", "model_name"];
    let fits = fields(&json["results"]).next().is_some() && fields(&json["results"]).all(|(_, task)| task.is_object());
    (fits && marks.iter().any(|&key| !json[key].is_null())).then(|| results(json, path))
}

fn results(json: &Value, path: &str) -> Outcome<Found> {
    let series: Vec<_> =
        fields(&json["results"]).flat_map(|(task, metrics)| task_series(json, task, metrics)).collect();
    if series.is_empty() {
        return Err("it is the output of lm-evaluation-harness, but has no scores".into());
    }
    let (model, warning) = model(json, path);
    let stamp = number(&json["date"])
        .map(|seconds| format!("{seconds:020.3}"))
        .or(stamp(path).map(Into::into))
        .unwrap_or_default();
    let mut found = Found::of("lm-evaluation-harness results", Sheet::run(&model, series, stamp));
    found.names = Some((model, String::new()));
    found.warnings.extend(warning);
    let limit = text(&json["config"]["limit"]);
    found.warnings.extend(limit.map(|limit| format!("The run was limited to part of each task (limit {limit}).")));
    Ok(found)
}

/// From 0.4 on, a key is `metric,filter`.
fn task_series(json: &Value, task: &str, metrics: &Value) -> Vec<Series> {
    let has_filters = fields(metrics).any(|(key, _)| key.contains(','));
    let is_group = !json["groups"][task].is_null() || !list(&json["group_subtasks"][task]).is_empty();
    let aside = if task == "all" { Some(Aside::Average) } else { is_group.then_some(Aside::Group) };
    let series = |(key, value): (&str, &Value)| {
        let (metric, filter) = key.split_once(',').or((!has_filters).then_some((key, "")))?;
        if metric.ends_with("_stderr") || ["alias", "samples", "name"].contains(&metric) {
            return None;
        }
        let error = number(&metrics[format!("{metric}_stderr{}", &key[metric.len()..])]).filter(|&error| error >= 0.0);
        let score = Score { value: number(value)?, error, items: count(&json["n-samples"][task]["effective"]) };
        let name = if ["", "none"].contains(&filter) { metric } else { key };
        Some(Series {
            higher_is_better: json["higher_is_better"][task][metric].as_bool(),
            aside,
            ..Series::single(task, name, score)
        })
    };
    fields(metrics).filter_map(series).collect()
}

/// The model's name, and a warning if it had to be made up. Empty if nothing gives one.
fn model(json: &Value, path: &str) -> (String, Option<String>) {
    let arguments = &json["config"]["model_args"];
    let argument = |key: &str| {
        let in_text = || {
            arguments
                .as_str()?
                .split(',')
                .find_map(|pair| Some(pair.trim().strip_prefix(key)?.strip_prefix('=')?.to_owned()))
        };
        text(&arguments[key]).or_else(in_text)
    };
    let declared = [&json["model_name"], &json["config_general"]["model_name"], &json["config"]["model_name"]]
        .into_iter()
        .filter_map(text);
    let given = declared
        .chain(["peft", "pretrained", "model", "engine", "model_name", "path"].into_iter().filter_map(argument));
    let Some(name) = given.into_iter().find(|name| !name.is_empty()) else {
        let stem = Some(Path(path).stem()).filter(|stem| !stem.starts_with("results"));
        return (
            stem.unwrap_or_default().into(),
            stem.map(|stem| format!("The model is named after its file: {}.", quote(stem))),
        );
    };
    // Checkpoints of one repository are different models.
    let revision = argument("revision")
        .filter(|revision| revision != "main")
        .map(|revision| format!("@{revision}"))
        .unwrap_or_default();
    if !(name.starts_with(['/', '.', '~']) || name.contains('\\')) {
        return (name + &revision, None);
    }
    let (folders, stem): (Vec<_>, _) =
        (name.split(['/', '\\']).filter(|part| !part.is_empty()).collect(), Path(path).stem());
    let in_stem = folders
        .last()
        .and_then(|last| Some(&stem[..stem.find(last).filter(|_| !stem.starts_with("results"))? + last.len()]));
    let short = in_stem.map_or_else(|| folders[folders.len().saturating_sub(2)..].join("/"), Into::into) + &revision;
    let warning = format!("The model was loaded from a local folder, and is listed as {}.", quote(&short));
    (short, Some(warning))
}

/// The time at the end of `results_2025-03-06T22-33-41.820962.json`.
pub fn stamp(path: &str) -> Option<&str> {
    let (_, last) = Path(path).stem().rsplit_once('_')?;
    (last.contains('T') && last.starts_with(|c: char| c.is_ascii_digit())).then_some(last)
}

pub fn is_sample(json: &Value) -> bool {
    !json["doc_id"].is_null() && ["resps", "filtered_resps", "doc_hash"].iter().any(|&key| !json[key].is_null())
}

/// Takes the default metric, under the first filter: the log has each item once for each.
pub fn read_samples(samples: impl Iterator<Item = Outcome<Value>>, path: &str) -> Outcome<Found> {
    let stem = Path(path).stem();
    let task = stamp(path).and_then(|stamp| stem.strip_suffix(stamp)).unwrap_or(stem).trim_end_matches('_');
    let mut log = ItemLog {
        model: String::new(),
        task: task.trim_start_matches("samples_").into(),
        metric: String::new(),
        items: Vec::new(),
    };
    let score = |value: &Value| number(value).or(value.as_bool().map(f64::from));
    let mut filter = None;
    for (line, sample) in (1..).zip(samples) {
        let sample = sample?;
        if log.metric.is_empty() {
            let listed = |key: &str| {
                sample["metrics"].as_array().map_or(!BOOKKEEPING.contains(&key) && !key.ends_with("_hash"), |all| {
                    all.iter().any(|it| it == key)
                })
            };
            let metrics = fields(&sample).filter(|&(key, value)| listed(key) && score(value).is_some());
            let best = metrics
                .min_by_key(|&(key, _)| names::preference(key))
                .ok_or_else(|| format!("row {line} has no score for its item"))?;
            log.metric = best.0.into();
        }
        if *filter.get_or_insert_with(|| sample["filter"].clone()) == sample["filter"] {
            let score = score(&sample[&log.metric])
                .ok_or_else(|| format!("row {line} has no score for {}", quote(&log.metric)))?;
            log.items.push(Item {
                target: text(&sample["target"]),
                ..Item::new(text(&sample["doc_id"]).unwrap_or_default(), score)
            });
        }
    }
    let mut found = Found::new("lm-evaluation-harness samples");
    found.add_log(log).map(|()| found)
}
