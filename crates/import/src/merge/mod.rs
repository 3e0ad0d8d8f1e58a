//! Many sheets into one board: one metric for each task, one scale, and the later of two runs.

mod category;
mod column;
mod scale;

use std::collections::{BTreeMap, HashMap};

use goodhart_ranking::{Board, Model, Task, check_size};

use self::column::Column;
use crate::Imported;
use crate::found::{Index, Outcome, Path, Sheet, quote, some_of};
use crate::reading::{Choices, Scale};

/// A sheet with its file, and the board's row for each of its models.
struct Placed {
    path: String,
    sheet: Sheet,
    rows: Vec<usize>,
}

/// Fills in the reading's tasks and warnings, even if no board comes of them.
pub fn merge(
    mut sheets: Vec<(String, Sheet)>,
    categories: &[(String, Vec<String>)],
    choices: &Choices,
    imported: &mut Imported,
) -> Outcome<Board> {
    let warnings = &mut imported.reading.warnings;
    attach_error_files(&mut sheets, warnings);
    sheets.sort_by(|a, b| a.1.stamp.cmp(&b.1.stamp));
    let (names, sheets) = place(sheets);
    let mut columns = column::gather(&sheets, choices, &mut imported.misfits);
    let common = scale::unify(&sheets, &mut columns, warnings);
    column::warn(&columns, warnings);
    imported.reading.tasks =
        columns.iter().map(|column| column.reading(category::of(categories, &column.name), common)).collect();
    if choices.by_category && categories.is_empty() {
        imported.misfits.push("No file puts the tasks in categories.".into());
    }

    columns.retain(|column| column.aside.is_none());
    if columns.is_empty() {
        return Err(
            "Every column was set aside, so there is no task to rank by. Choose the columns to keep (--keep).".into()
        );
    }
    let over = |error| format!("The files make no board: {error}.");
    check_size(names.len(), columns.len()).map_err(over)?;
    let models = fill(names, &columns, common, warnings);
    let task = |column: &Column| Task {
        name: column.name.clone(),
        metric: column.metric.clone(),
        higher_is_better: column.higher_is_better,
    };
    let board = Board::new(columns.iter().map(task).collect(), models).map_err(over)?;
    warnings.extend(goodhart_documents::board::renamed(&board));
    if choices.by_category && !categories.is_empty() {
        return category::average(&board, categories, warnings);
    }
    warnings.extend((!categories.is_empty()).then(|| {
        "The files put the tasks in categories. Each task counts once, unless you ask to average by category (--by-category).".into()
    }));
    Ok(board)
}

/// `results-stderr.csv` holds the standard errors of `results.csv`.
fn attach_error_files(sheets: &mut Vec<(String, Sheet)>, warnings: &mut Vec<String>) {
    let base = |path: &str| format!("{}/{}", Path(path).folder(), Path(path).stem());
    for index in (0..sheets.len()).rev() {
        let name = base(&sheets[index].0);
        let Some(owner) = name.strip_suffix("stderr").and_then(|rest| rest.strip_suffix(['-', '_', '.'])) else {
            continue;
        };
        if !sheets.iter().any(|(path, _)| base(path) == owner) {
            continue;
        }
        let (path, errors) = sheets.remove(index);
        let rows: HashMap<_, _> = errors.models.iter().zip(0..).collect();
        for (_, Sheet { models, series, .. }) in sheets.iter_mut().filter(|(path, _)| base(path) == owner) {
            for series in series {
                let Some(twin) =
                    errors.series.iter().find(|twin| (&twin.task, &twin.metric) == (&series.task, &series.metric))
                else {
                    continue;
                };
                series.errors = models
                    .iter()
                    .map(|model| Some(twin.get(*rows.get(model)?)?.value).filter(|&error| error >= 0.0))
                    .collect();
            }
        }
        warnings.push(format!("{path} was taken for the standard errors of the file beside it."));
    }
}

/// A name is one model across sheets, whatever its letter case. Within a sheet, each row is a model of its own.
fn place(sheets: Vec<(String, Sheet)>) -> (Vec<String>, Vec<Placed>) {
    let (mut names, mut index) = (Vec::new(), Index::default());
    let place = |(path, sheet): (String, Sheet)| {
        let mut uses = HashMap::new();
        let row = |name: &String| {
            let key = name.to_lowercase();
            let nth = *uses.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0_usize);
            let (row, new) = index.number(&format!("{nth} {key}"));
            names.extend(new.then(|| name.clone()));
            row
        };
        Placed { rows: sheet.models.iter().map(row).collect(), path, sheet }
    };
    let placed = sheets.into_iter().map(place).collect();
    (names, placed)
}

fn fill(names: Vec<String>, columns: &[Column], common: Option<Scale>, warnings: &mut Vec<String>) -> Vec<Model> {
    let mut models: Vec<_> = names.into_iter().map(|name| Model::new(name, vec![None; columns.len()])).collect();
    // For each model that was run again: on how many tasks, and the file that counts.
    let mut repeats = BTreeMap::<usize, (usize, &str)>::new();
    for (task, column) in columns.iter().enumerate() {
        for part in &column.parts {
            let convert = |value| scale::convert(value, part.scale, common);
            for (row, score) in part.scores() {
                let Model { scores, errors, items, .. } = &mut models[row];
                if scores[task].replace(convert(score.value)).is_some() {
                    let tasks = repeats.get(&row).map_or(0, |&(tasks, _)| tasks);
                    repeats.insert(row, (tasks + 1, &part.placed.path));
                }
                set(errors, columns.len(), task, score.error.map(convert));
                set(items, columns.len(), task, score.items);
            }
        }
    }
    let told = |(&row, &(scores, path)): (&usize, &(usize, &str))| {
        format!("{} ({}, from {path})", quote(&models[row].name), goodhart_words::plural(scores, "score"))
    };
    if !repeats.is_empty() {
        warnings.push(format!(
            "A repeated run of one model is not another model, so the later run was used: {}.",
            some_of(repeats.iter().map(told), 10)
        ));
    }
    models
}

/// A row of extras stays empty until it has something in it.
fn set<T: Copy>(row: &mut Vec<Option<T>>, width: usize, task: usize, cell: Option<T>) {
    if cell.is_some() || !row.is_empty() {
        row.resize(width, None);
        row[task] = cell;
    }
}
