//! The UK AI Security Institute's Inspect: a log as JSON, or as an `.eval` archive.

use goodhart_ranking::records::{Item, ItemLog};
use serde_json::Value;

use crate::archive::{Allowance, Zip};
use crate::found::{Found, Index, Outcome, Score, Series, Sheet, quote};
use crate::json::{self, count, fields, list, number, text};
use crate::names;

pub fn read(json: &Value, _: &str) -> Option<Outcome<Found>> {
    (json["eval"]["task"].is_string() && json["eval"]["model"].is_string()).then(|| log(json, list(&json["samples"])))
}

/// Only the header and the samples' summaries are unzipped. The transcripts can be far larger.
pub fn read_archive(zip: &mut Zip, allowance: &mut Allowance) -> Outcome<Found> {
    let mut member = |name: &str| -> Outcome<Option<Value>> {
        let Some(index) = zip.find(name) else { return Ok(None) };
        let parsed = json::parse(&String::from_utf8_lossy(&zip.read(index, allowance)?));
        parsed.map(Some).map_err(|cause| format!("in its {name}, {cause}"))
    };
    let header =
        member("header.json")?.ok_or("it is the Inspect log of a run that never finished, so it has no scores")?;
    log(&header, list(&member("summaries.json")?.unwrap_or_default()))
}

fn log(header: &Value, samples: &[Value]) -> Outcome<Found> {
    let (eval, scorers) = (&header["eval"], list(&header["results"]["scores"]));
    let (model, status) = (text(&eval["model"]).unwrap_or_default(), text(&header["status"]).unwrap_or_default());
    let task = eval["task"].as_str().and_then(|task| task.rsplit('/').next()).unwrap_or_default();

    let mut series = Vec::new();
    for scorer in scorers {
        let metric = |name: &str| number(&scorer["metrics"][name]["value"]);
        let items = count(&scorer["scored_samples"]).or(count(&header["results"]["completed_samples"]));
        let is_score = |name: &str| names::spread(name).is_none() && name != "var";
        for (name, value) in fields(&scorer["metrics"])
            .filter(|&(name, _)| is_score(name))
            .filter_map(|(name, _)| Some((name, metric(name)?)))
        {
            // The standard error is that of the mean, whatever else is reported.
            let error = metric("stderr")
                .or(metric("bootstrap_stderr"))
                .filter(|&error| error >= 0.0 && ["accuracy", "mean"].contains(&name));
            let name = if scorers.len() > 1 {
                format!("{}/{name}", text(&scorer["name"]).unwrap_or_default())
            } else {
                name.into()
            };
            series.push(Series::single(task, &name, Score { value, error, items }));
        }
    }
    if series.is_empty() {
        return Err(format!("it is an Inspect log with no scores (its status is {})", quote(&status)));
    }
    let mut found = Found::of("Inspect log", Sheet::run(&model, series, text(&eval["created"]).unwrap_or_default()));
    found.warnings.extend(
        (status != "success").then(|| format!("The run’s status is {}, so its scores may be partial.", quote(&status))),
    );
    let scorer = scorers.first().and_then(|scorer| text(&scorer["name"])).unwrap_or_default();
    found.add_log(ItemLog { model, task: task.into(), items: items(samples, &scorer), metric: scorer }).map(|()| found)
}

/// An item that was run for several epochs has their mean.
fn items(samples: &[Value], scorer: &str) -> Vec<Item> {
    let (mut items, mut index) = (Vec::<(Item, f64)>::new(), Index::default());
    for sample in samples {
        let value = &sample["scores"][scorer]["value"];
        let score = match value.as_str() {
            Some("C") => Some(1.0),
            Some("P") => Some(0.5),
            Some("I" | "N") => Some(0.0),
            _ => number(value).or(value.as_bool().map(f64::from)),
        };
        let Some((id, score)) = text(&sample["id"]).zip(score) else { continue };
        let (position, new) = index.number(&id);
        items.extend(new.then(|| (Item { target: text(&sample["target"]), ..Item::new(id, 0.0) }, 0.0)));
        items[position].0.score += score;
        items[position].1 += 1.0;
    }
    items.into_iter().map(|(item, epochs)| Item { score: item.score / epochs, ..item }).collect()
}
