//! A reading in words and as JSON. Scripts rely on the JSON's fields: add to them, never change them.

use std::collections::HashSet;

use goodhart_documents::board::by_task;
use goodhart_ranking::Model;
use goodhart_ranking::records::{Item, ItemLog, Outcome as Verdict, Votes};
use goodhart_words::plural;
use serde_json::{Value, json};

use crate::Imported;
use crate::found::{Found, Outcome};
use crate::reading::{FileReading, TaskReading};

const VERSION: u32 = 1;

pub(super) fn file(path: &str, found: &Outcome<Found>) -> FileReading {
    let found = match found {
        Ok(found) => found,
        Err(cause) => return FileReading { path: path.into(), error: Some(cause.clone()), ..FileReading::default() },
    };
    let series = found.sheets.iter().flat_map(|sheet| &sheet.series).filter(|series| series.aside.is_none());
    let tasks: HashSet<_> = series.map(|series| &series.task).collect();
    let models = found.sheets.iter().map(|sheet| sheet.models.len()).max();
    let (items, votes) = (found.logs.iter().map(|log| log.items.len()).sum(), &found.votes);
    let parts = [
        models.map(|models| format!("{} × {}", plural(models, "model"), plural(tasks.len(), "task"))),
        (items > 0).then(|| plural(items, "per-item result")),
        (!votes.votes.is_empty())
            .then(|| format!("{} among {}", plural(votes.votes.len(), "vote"), plural(votes.models.len(), "model"))),
        (!found.categories.is_empty()).then(|| {
            format!("the categories of {}", plural(found.categories.iter().map(|it| it.1.len()).sum(), "task"))
        }),
        (!found.restored.is_empty()).then(|| plural(found.restored.len(), "kept item")),
        found
            .names
            .as_ref()
            .filter(|_| models.is_none())
            .map(|(model, task)| format!("names {model} {task}").trim_end().into()),
    ];
    let summary = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    FileReading { path: path.into(), format: found.format.into(), layout: found.layout, summary, error: None }
}

/// What `goodhart read --json` prints.
pub fn describe(imported: &Imported) -> Value {
    let Imported { reading, snapshot, logs, votes, .. } = imported;
    let kind = if !votes.votes.is_empty() && snapshot.is_none() {
        "battles"
    } else if !logs.is_empty() && reading.files.iter().all(|file| !file.summary.contains('×')) {
        "items"
    } else if snapshot.is_some() {
        "scores"
    } else {
        "other"
    };
    let (tasks, models) = snapshot.as_ref().map_or((&[][..], &[][..]), |it| (it.board.tasks(), it.board.models()));
    let names: Vec<_> = tasks.iter().map(|task| task.name.as_str()).enumerate().collect();
    let model = |model: &Model| {
        json!({
            "name": model.name,
            "scores": by_task(&names, &model.scores),
            "standard_errors": (!model.errors.is_empty()).then(|| by_task(&names, &model.errors)),
            "items": (!model.items.is_empty()).then(|| by_task(&names, &model.items)),
        })
    };
    let task = |it: &TaskReading| json!({"name": it.name, "metric": it.metric, "metrics": it.metrics, "higher_is_better": it.higher_is_better, "scale": it.scale, "scored": it.scored, "category": it.category});
    let aside = |it: &TaskReading| Some(json!({"name": it.name, "reason": it.set_aside.as_ref()?}));
    json!({
        "version": VERSION,
        "kind": kind,
        "files": reading.files,
        "tasks": Value::from_iter(reading.tasks.iter().filter(|it| it.set_aside.is_none()).map(task)),
        "set_aside": Value::from_iter(reading.tasks.iter().filter_map(aside)),
        "models": Value::from_iter(models.iter().map(model)),
        "item_logs": Value::from_iter(logs.iter().map(log)),
        "battles": (!votes.votes.is_empty()).then(|| battles(votes)),
        "warnings": reading.warnings,
    })
}

fn log(log: &ItemLog) -> Value {
    let item =
        |item: &Item| json!({"id": item.id, "score": item.score, "target": item.target, "validation": item.validation});
    let items = Value::from_iter(log.items.iter().map(item));
    json!({"model": log.model, "task": log.task, "metric": log.metric, "count": log.items.len(), "mean": log.mean(), "items": items})
}

fn battles(votes: &Votes) -> Value {
    let total = |verdict| votes.votes.iter().filter(|vote| vote.outcome == verdict).count();
    let model = |(name, [wins, losses, ties]): (&String, [usize; 3])| json!({"name": name, "wins": wins, "losses": losses, "ties": ties});
    json!({
        "count": votes.votes.len(),
        "prompts": votes.prompts.len(),
        "first_won": total(Verdict::First),
        "second_won": total(Verdict::Second),
        "ties": total(Verdict::Tie),
        "models": Value::from_iter(votes.models.iter().zip(votes.tallies()).map(model)),
    })
}
