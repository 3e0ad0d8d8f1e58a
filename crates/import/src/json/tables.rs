//! The many ways to put a table in JSON, each turned into cells.

use serde_json::{Map, Value, json};

use super::{fields, list, text};
use crate::found::{Index, Outcome};
use crate::names::Role;
use crate::table::grid::{Grid, MOST_COLUMNS, number_cell};

/// Fields that hold a record's scores, and add nothing to their names.
const HOLDERS: [&str; 7] = ["evaluations", "scores", "results", "metrics", "tasks", "benchmarks", "row"];
/// Fields whose numbers describe the model or the run.
const SETTINGS: [&str; 5] = ["metadata", "meta", "config", "features", "details"];
const UNKNOWN: &str = "it is JSON, but neither a table nor the output of a harness that is known here";

/// `depth` counts the wrappers, such as `{"data": …}`, that have been taken off.
pub fn from_value(value: Value, depth: usize) -> Outcome<Grid> {
    let is_label = |key: &str| [Role::Model, Role::Task].iter().any(|role| role.fit(key).is_some());
    let all =
        |test: fn(&Value) -> bool| fields(&value).next().is_some() && fields(&value).all(|(_, inner)| test(inner));
    let is_plain_list =
        |inner: &Value| inner.is_array() && list(inner).iter().all(|cell| !cell.is_array() && !cell.is_object());
    let headings = ["columns", "headers", "header"].into_iter().find(|key| is_plain_list(&value[key]));

    match &value {
        Value::Array(rows) if rows.first().is_some_and(Value::is_array) => {
            from_rows(rows.iter().map(|row| list(row).to_vec()))
        }
        Value::Array(rows) if rows.first().is_some_and(Value::is_object) => from_records(rows.iter().cloned().map(Ok)),
        Value::Object(_) if headings.is_some() && (value["data"].is_array() || value["rows"].is_array()) => {
            let rows = [&value[headings.unwrap_or_default()]]
                .into_iter()
                .chain(list(&value["data"]))
                .chain(list(&value["rows"]));
            let names = [&Value::Null].into_iter().chain(list(&value["index"])).chain(std::iter::repeat(&Value::Null));
            from_rows(names.zip(rows).map(|(name, row)| [name].into_iter().chain(list(row)).cloned().collect()))
        }
        // A list for each column.
        Value::Object(columns) if all(is_plain_list) => {
            let length = columns.values().map(|column| list(column).len()).max().unwrap_or_default();
            let rows = (0..length).map(|row| columns.values().map(|column| column[row].clone()).collect());
            from_rows([columns.keys().map(|key| json!(key)).collect()].into_iter().chain(rows))
        }
        // pandas' default: an object for each column, keyed by row.
        Value::Object(columns)
            if all(is_flat)
                && columns
                    .iter()
                    .any(|(key, column)| is_label(key) && fields(column).all(|(_, it)| it.is_string())) =>
        {
            let rows = columns.values().next().into_iter().flat_map(fields);
            from_records(
                rows.map(|(row, _)| {
                    Ok(columns.iter().map(|(key, column)| (key.clone(), column[row].clone())).collect())
                }),
            )
        }
        // One record, which must name its model, or any settings file would pass for scores.
        Value::Object(record)
            if record
                .iter()
                .any(|(key, name)| key.to_lowercase().starts_with("model") && is_label(key) && name.is_string()) =>
        {
            from_records([Ok(value.clone())].into_iter())
        }
        Value::Object(_) => match wrapped(&value).filter(|_| depth < 2) {
            Some(inner) => from_value(inner.clone(), depth + 1),
            None if all(Value::is_object) => from_records(fields(&value).map(|(name, inner)| Ok(named(name, inner)))),
            None => Err(UNKNOWN.into()),
        },
        _ => Err(UNKNOWN.into()),
    }
}

fn is_flat(value: &Value) -> bool {
    value.is_object() && fields(value).all(|(_, inner)| !inner.is_object() && !inner.is_array())
}

/// The table inside `{"title": …, "data": […]}`.
fn wrapped(value: &Value) -> Option<&Value> {
    let is_holder = |key: &str| HOLDERS.contains(&key) || ["data", "rows", "models", "leaderboard"].contains(&key);
    let mut tables = fields(value).filter(|&(key, inner)| match inner {
        Value::Array(rows) => rows.first().is_some_and(|row| row.is_object() || row.is_array()),
        _ => is_holder(key) && inner.is_object(),
    });
    let first = tables.clone().find(|&(key, _)| is_holder(key));
    first.or_else(|| tables.next().filter(|_| tables.next().is_none())).map(|(_, inner)| inner)
}

/// A record that was kept under its name. The empty heading leaves the table's reader to say what kind of name it is.
fn named(name: &str, inner: &Value) -> Value {
    let mut record = Map::from_iter([(String::new(), json!(name))]);
    record.extend(fields(inner).map(|(key, value)| (key.to_owned(), value.clone())));
    record.into()
}

fn from_rows(rows: impl Iterator<Item = Vec<Value>>) -> Outcome<Grid> {
    let mut grid = Grid::default();
    (1..).zip(rows).try_for_each(|(line, row)| grid.push(line, row.iter().map(cell)))?;
    Ok(grid)
}

/// A row for each object, and a column for each key that any of them has. Rows are numbered as the records are.
pub fn from_records(records: impl Iterator<Item = Outcome<Value>>) -> Outcome<Grid> {
    let (mut body, mut header, mut index) = (Grid::default(), Vec::new(), Index::default());
    for (line, record) in (1..).zip(records) {
        let (record, mut cells, mut row) = (record?, Vec::new(), Vec::new());
        if !record.is_object() {
            return Err(format!("row {line} is not a JSON object, as the first is"));
        }
        flatten(&record, "", &mut cells);
        for (key, text) in cells {
            let column = index.place(key.trim(), &mut header);
            if column > MOST_COLUMNS {
                return Err(format!("row {line} has too many keys for the limits of 20,000 models and 2,000 tasks"));
            }
            row.resize(row.len().max(column + 1), String::new());
            row[column] = text;
        }
        body.push(line, row)?;
    }
    let mut grid = Grid::default();
    (grid.padded, grid.headed) = (true, true);
    grid.push(0, header)?;
    (0..body.len()).try_for_each(|row| grid.push(body.line(row) as usize, body.cells(row)))?;
    Ok(grid)
}

/// `{"scores": {"piqa": {"acc": 1}}}` has the one cell `piqa/acc`. Lists are no cells.
fn flatten(record: &Value, above: &str, cells: &mut Vec<(String, String)>) {
    for (key, value) in fields(record) {
        let silent = if value.is_object() {
            HOLDERS.contains(&key) && above.is_empty()
        } else {
            Role::Value.fit(key).is_some() && !above.is_empty()
        };
        let path = if silent {
            above.into()
        } else if above.is_empty() {
            key.into()
        } else {
            format!("{above}/{key}")
        };
        match value {
            Value::Object(_) if above.is_empty() && SETTINGS.contains(&key) => cells.push((path, "settings".into())),
            Value::Object(_) if above.is_empty() && key == "model" => cells.push((path, cell(&value["name"]))),
            Value::Object(_) => flatten(value, &path, cells),
            Value::Array(_) => {}
            _ => cells.push((path, cell(value))),
        }
    }
}

fn cell(value: &Value) -> String {
    value.as_f64().filter(|_| value.is_f64()).map(number_cell).or_else(|| text(value)).unwrap_or_default()
}
