//! Joins per-item logs by item id, a task at a time.

use std::collections::HashSet;

use goodhart_ranking::MOST_CELLS;
use goodhart_ranking::items::Matrix;
use goodhart_ranking::records::{ItemLog, MOST_ITEMS};

use crate::found::{Index, quote, some_of};

/// Whether a log's task is only named after its file, and the log.
pub type Log = (bool, ItemLog);

pub const JOINED: &str = "The files name no task and each holds one model, so they were joined as one task by item id.";

/// Where each model has a file of its own and no file names a task, they are taken to share one, called `title`.
pub fn settle(mut logs: Vec<Log>, title: &str, warnings: &mut Vec<String>) -> Vec<ItemLog> {
    let unnamed: Vec<_> = logs.iter().filter(|log| log.0).map(|log| &log.1).collect();
    let distinct = |key: fn(&ItemLog) -> &String| unnamed.iter().map(|log| key(log)).collect::<HashSet<_>>().len();
    let first: HashSet<_> = unnamed.iter().take(1).flat_map(|log| &log.items).map(|item| &item.id).collect();
    let overlaps = |log: &&ItemLog| log.items.iter().any(|item| first.contains(&item.id));
    let tasks = distinct(|log| &log.task);
    if tasks > 1 && [tasks, distinct(|log| &log.model)] == [unnamed.len(); 2] && unnamed.iter().all(overlaps) {
        warnings.push(JOINED.into());
        logs.iter_mut().filter(|log| log.0).for_each(|log| log.1.task = title.into());
    }
    logs.into_iter().map(|log| log.1).collect()
}

/// A table for each task, and the warnings that go with them.
pub fn matrices(logs: &[ItemLog]) -> (Vec<Matrix>, Vec<String>) {
    let (mut index, mut names, mut tasks) = (Index::default(), Vec::new(), Vec::<Vec<&ItemLog>>::new());
    for log in logs {
        let place = index.place(&log.task, &mut names);
        tasks.resize(names.len(), Vec::new());
        tasks[place].push(log);
    }
    let (mut matrices, mut warnings, mut room) = (Vec::new(), Vec::new(), MOST_CELLS);
    for (name, logs) in names.iter().zip(tasks) {
        match Matrix::join(name, &logs, room).filter(|matrix| matrix.ids.len() <= MOST_ITEMS) {
            Some(matrix) => {
                room -= matrix.ids.len() * matrix.models.len();
                matrices.push(matrix);
            }
            None => warnings.push(format!(
                "The items of {} were left out, as over the limit of 5 million cells or 100,000 items.",
                quote(name)
            )),
        }
    }
    let repeats =
        |log: &&ItemLog| log.items.iter().map(|item| &item.id).collect::<HashSet<_>>().len() < log.items.len();
    let repeating = some_of(logs.iter().filter(repeats).map(|log| quote(&log.model)), 4);
    warnings.extend(
        (!repeating.is_empty()).then(|| format!("An item that comes more than once has its mean score: {repeating}.")),
    );
    (matrices, warnings)
}
