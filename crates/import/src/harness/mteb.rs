//! MTEB: a file for each task, in a folder that names the model.

use serde_json::Value;

use crate::found::{Found, Outcome, Score, Series, Sheet, quote};
use crate::json::{fields, list, number, text};
use crate::names;

const MAIN: &str = "main_score";
/// The first that a file has is used.
const SPLITS: [&str; 4] = ["test", "dev", "validation", "train"];

pub fn read(json: &Value, _: &str) -> Option<Outcome<Found>> {
    if let Some(name) = text(&json["name"])
        .filter(|_| ["embed_dim", "n_parameters", "framework"].iter().any(|&key| json.get(key).is_some()))
    {
        return Some(Ok(Found { names: Some((name, String::new())), ..Found::new("MTEB model description") }));
    }
    // Before version 1.11, the splits stood at the top.
    match (json["task_name"].as_str().filter(|_| json["scores"].is_object()), json["mteb_dataset_name"].as_str()) {
        (Some(task), _) => Some(results(task, &json["scores"], &json["date"])),
        (_, Some(task)) => Some(results(task, json, &Value::Null)),
        _ => None,
    }
}

fn results(task: &str, splits: &Value, date: &Value) -> Outcome<Found> {
    let usable =
        || fields(splits).map(|(name, split)| (name, subsets(split))).filter(|(_, subsets)| !subsets.is_empty());
    let rank = |name: &str| SPLITS.iter().position(|&split| split == name).unwrap_or(SPLITS.len());
    let (split, subsets) =
        usable().min_by_key(|(name, _)| rank(name)).ok_or("it is an MTEB result, but has no scores")?;

    // The mean is over every subset, or there is none.
    let series = |(metric, _): (&str, &Value)| {
        let sum: f64 = subsets.iter().map(|subset| number(&subset[metric])).sum::<Option<f64>>()?;
        let score = Score { value: sum / subsets.len() as f64, ..Score::default() };
        Some(Series { main: metric == MAIN, ..Series::single(task, metric, score) })
    };
    let is_metric = |name: &str| {
        !["hf_subset", "evaluation_time"].contains(&name) && !name.starts_with("nauc_") && names::spread(name).is_none()
    };
    let series: Vec<_> = fields(subsets[0]).filter(|&(name, _)| is_metric(name)).filter_map(series).collect();
    let has_main = series.iter().any(|series| series.main);
    if !has_main && subsets.iter().any(|subset| subset.get(MAIN).is_some()) {
        return Err(format!("its main score on the split {} is not a number", quote(split)));
    }

    let stamp = number(date).map(|seconds| format!("{seconds:020.3}")).unwrap_or_default();
    let mut found = Found::of("MTEB result", Sheet::run("", series, stamp));
    found
        .warnings
        .extend((split != SPLITS[0]).then(|| format!("There is no test split, so {} was used.", quote(split))));
    found.warnings.extend((subsets.len() > 1).then(|| format!("Each score is the mean of {} subsets.", subsets.len())));
    found.warnings.extend((!has_main).then(|| "The file declares no main score, so check the metric.".into()));
    Ok(found)
}

/// A list of subsets; or in older files, the scores themselves, or an object of them for each language.
fn subsets(split: &Value) -> Vec<&Value> {
    let has_scores = |subset: &&Value| {
        fields(subset).any(|(key, value)| key == MAIN || value.is_number() && key != "evaluation_time")
    };
    if split.is_array() {
        return list(split).iter().filter(has_scores).collect();
    }
    if has_scores(&split) {
        return vec![split];
    }
    // Similarity tasks score several distances, and rank by the cosine.
    split
        .get("cos_sim")
        .map_or_else(|| fields(split).map(|(_, subset)| subset).filter(has_scores).collect(), |cosine| vec![cosine])
}
