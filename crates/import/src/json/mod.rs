//! JSON and JSON Lines, as Python writes them, and which reader each shape belongs to.

mod tables;

use serde_json::Value;

use crate::found::{Found, Outcome};
use crate::harness::{helm, inspect, lm_eval, mteb};
use crate::own;
use crate::table::{self, Source};

const MOST_DEPTH: usize = 64;

/// A table's first cell may begin with a bracket too: `[name](link)`, or `[draft] results`.
pub fn looks_like(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), None | Some('"' | '}' | '\'')) | (Some('['), None | Some('{' | '[' | '"' | ']' | '0'..='9'))
    )
}

pub fn parse(text: &str) -> Outcome<Value> {
    serde_json::from_str(&strict(text)?).map_err(broken)
}

/// One, or one to a line.
pub fn documents(text: &str) -> Outcome<Vec<Value>> {
    serde_json::Deserializer::from_str(&strict(text)?).into_iter().map(|value| value.map_err(broken)).collect()
}

pub fn read(text: &str, source: Source) -> Outcome<Found> {
    let text = strict(text)?;
    let mut values =
        serde_json::Deserializer::from_str(&text).into_iter::<Value>().map(|value| value.map_err(broken)).peekable();
    let first = values.next().ok_or("it is empty")??;
    if lm_eval::is_sample(&first) {
        return lm_eval::read_samples([Ok(first)].into_iter().chain(values), source.path);
    }
    if values.peek().is_some() {
        return table::read_all(
            "JSON Lines",
            vec![tables::from_records([Ok(first)].into_iter().chain(values))?],
            source,
        );
    }
    let readers = [own::read, lm_eval::read, inspect::read, helm::read, mteb::read, categories];
    match readers.into_iter().find_map(|reader| reader(&first, source.path)) {
        Some(found) => found,
        None => table::read_all("JSON", vec![tables::from_value(first, 0)?], source),
    }
}

/// LiveBench's list of the tasks in each category.
fn categories(json: &Value, _: &str) -> Option<Outcome<Found>> {
    let tasks = |tasks: &Value| {
        tasks.as_array()?.iter().map(|task| Some(task.as_str()?.to_owned())).collect::<Option<Vec<_>>>()
    };
    let categories: Vec<_> =
        json.as_object()?.iter().map(|(name, list)| Some((name.clone(), tasks(list)?))).collect::<Option<_>>()?;
    let is_label = |name: &str| super::names::Role::Model.fit(name).is_some() || name.starts_with("model");
    let fits = !categories.is_empty() && categories.iter().all(|(name, tasks)| !tasks.is_empty() && !is_label(name));
    fits.then(|| Ok(Found { categories, ..Found::new("categories of tasks") }))
}

fn broken(error: serde_json::Error) -> String {
    let cause = error.to_string();
    let cause = if error.is_eof() {
        "it ends too soon, and may be cut off"
    } else {
        cause.split(" at line").next().unwrap_or_default()
    };
    format!("row {}, column {}: it is not valid JSON ({cause})", error.line(), error.column())
}

/// Turns a bare `NaN` or `Infinity` into `null`, and refuses what is nested too deep.
fn strict(text: &str) -> Outcome<String> {
    let (mut strict, mut copied) = (String::with_capacity(text.len()), 0);
    let (mut depth, mut quoted, mut escaped) = (0_usize, false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if at < copied => {}
            _ if escaped => escaped = false,
            b'"' => quoted = !quoted,
            b'\\' => escaped = quoted,
            _ if quoted => {}
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b'N' | b'I' | b'-' => {
                if let Some(word) =
                    ["NaN", "-NaN", "Infinity", "-Infinity"].into_iter().find(|word| text[at..].starts_with(word))
                {
                    strict.extend([&text[copied..at], "null"]);
                    copied = at + word.len();
                }
            }
            _ => {}
        }
        if depth > MOST_DEPTH {
            return Err(format!("it is over the limit of {MOST_DEPTH} levels of depth for JSON"));
        }
    }
    Ok(strict + &text[copied..])
}

/// A number, even if it was written as text. One that has overflowed is none.
pub fn number(value: &Value) -> Option<f64> {
    match value {
        Value::String(text) => match table::cell::read(text.trim(), None) {
            table::cell::Cell::Number(number) => Some(number.value),
            _ => None,
        },
        _ => value.as_f64().filter(|number| number.abs() <= goodhart_ranking::LARGEST_SCORE),
    }
}

/// A count of items.
pub fn count(value: &Value) -> Option<u32> {
    number(value).filter(|&count| count >= 0.0).map(|count| count as u32)
}

/// A string as it is, and any other value as JSON. Nothing for `null`.
pub fn text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.trim().into()),
        _ => Some(value.to_string()),
    }
}

/// The members of an array. Anything else has none.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The fields of an object. Anything else has none.
pub fn fields(value: &Value) -> impl Iterator<Item = (&str, &Value)> + Clone {
    value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}
