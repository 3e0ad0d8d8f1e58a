//! Goodhart's own exports: whatever it keeps, an audit's report, a test's results, and a backup.

use goodhart_documents::board::{self, Snapshot};
use goodhart_documents::records::{self, Titled};
use goodhart_documents::{backup, suite};
use goodhart_ranking::items::Matrix;
use goodhart_ranking::records::{Item, ItemLog, Votes};
use goodhart_ranking::{Board, Model, Task};
use serde_json::Value;

use crate::found::{Aside, Found, Index, Outcome, Series, Sheet};
use crate::json::{count, list};

pub fn read(json: &Value, _: &str) -> Option<Outcome<Found>> {
    if json["format"] == board::FORMAT {
        let found = |snapshot: Snapshot| {
            let found = Found::of("Goodhart board", sheet(&snapshot.board));
            Found { own: Some(snapshot), ..found }
        };
        return Some(Snapshot::from_json(&json.to_string()).map(found).map_err(|error| error.to_string()));
    }
    if json["format"] == records::VOTES {
        let found =
            |it: Titled<Votes>| Found { votes: it.contents, warnings: it.warnings, ..Found::new("Goodhart votes") };
        return Some(Titled::<Votes>::read(&json.to_string()).map(found));
    }
    if json["format"] == records::ITEMS {
        let found = |it: Titled<Vec<Matrix>>| Found {
            logs: it.contents.iter().flat_map(logs).collect(),
            warnings: it.warnings,
            ..Found::new("Goodhart per-item results")
        };
        return Some(Titled::<Vec<Matrix>>::read(&json.to_string()).map(found));
    }
    if json["format"] == suite::BENCHMARK {
        let found = |it| Found { restored: vec![suite::keep(&it)], ..Found::new("Goodhart benchmark") };
        return Some(suite::read(&json.to_string()).map(found));
    }
    if json["format"] == suite::RESULTS {
        return Some(test(json));
    }
    if json["format"] == backup::FORMAT {
        return Some(backup::read(json.clone()).map(|(restored, warnings)| Found {
            restored,
            warnings,
            ..Found::new("Goodhart backup")
        }));
    }
    (json["kind"] == "scores" && json["tasks"].is_array() && json["models"].is_array()).then(|| report(json))
}

fn logs(matrix: &Matrix) -> impl Iterator<Item = ItemLog> {
    let item = |(place, &score): (usize, &f64)| Item {
        target: matrix.notes.get(place).filter(|note| !note.is_empty()).cloned(),
        ..Item::new(&matrix.ids[place], score)
    };
    let logs = matrix.models.iter().map(move |(model, scores)| ItemLog {
        model: model.clone(),
        task: matrix.task.clone(),
        metric: String::new(),
        items: scores.iter().enumerate().filter(|(_, score)| !score.is_nan()).map(item).collect(),
    });
    logs.filter(|log| !log.items.is_empty())
}

/// Each form of the questions is a task. An answer with no score is left out.
fn test(json: &Value) -> Outcome<Found> {
    if json["version"] != suite::VERSION {
        return Err(format!(
            "it is of format version {}, and this version of Goodhart reads only version 1",
            json["version"]
        ));
    }
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let (mut logs, mut index) = (Vec::<ItemLog>::new(), Index::default());
    for (row, score) in list(&json["answers"]).iter().filter_map(|row| Some((row, super::json::number(&row["score"])?)))
    {
        let (model, task) = (text(&row["model"]), text(&row["form"]));
        let (place, is_new) = index.number(&format!("{model}\n{task}"));
        logs.extend(is_new.then(|| ItemLog { model, task, metric: "score".into(), items: Vec::new() }));
        logs[place].items.push(Item { target: Some(text(&row["question"])), ..Item::new(text(&row["item"]), score) });
    }
    let mut found = Found::new("Goodhart test");
    found.sheets = logs.iter().map(Sheet::of_log).collect();
    logs.into_iter().try_for_each(|log| found.add_log(log)).map(|()| found)
}

fn report(json: &Value) -> Outcome<Found> {
    if json["version"] != 1 {
        return Err(format!(
            "it is a report of format version {}, and this version of Goodhart reads only version 1",
            json["version"]
        ));
    }
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let task = |it: &Value| Task {
        name: text(&it["name"]),
        metric: text(&it["metric"]),
        higher_is_better: it["higher_is_better"] != false,
    };
    let tasks: Vec<_> = list(&json["tasks"]).iter().map(task).collect();
    goodhart_ranking::check_size(list(&json["models"]).len(), tasks.len()).map_err(|error| error.to_string())?;
    let model = |it: &Value| {
        let cells =
            |key: &'static str| tasks.iter().filter(move |_| it[key].is_object()).map(move |task| &it[key][&task.name]);
        let [scores, errors] = ["scores", "standard_errors"].map(|key| cells(key).map(Value::as_f64).collect());
        Model { name: text(&it["name"]), scores, errors, items: cells("items").map(count).collect() }
    };
    let models = list(&json["models"]).iter().map(model).collect();
    let board = Board::new(tasks, models).map_err(|error| error.to_string())?;
    Ok(Found::of("Goodhart report", sheet(&board)))
}

/// Every column is a task, whatever its name, since it was once read and confirmed.
fn sheet(board: &Board) -> Sheet {
    let models = board.models();
    let series = |(index, task): (usize, &Task)| Series {
        higher_is_better: Some(task.higher_is_better),
        aside: models.iter().all(|model| model.scores[index].is_none()).then_some(Aside::Empty),
        values: models.iter().map(|model| model.scores[index]).collect(),
        errors: models.iter().map(|model| *model.errors.get(index)?).collect(),
        items: models.iter().map(|model| *model.items.get(index)?).collect(),
        ..Series::new(&task.name, &task.metric)
    };
    let names = models.iter().map(|model| model.name.clone()).collect();
    Sheet { models: names, series: board.tasks().iter().enumerate().map(series).collect(), ..Sheet::default() }
}
