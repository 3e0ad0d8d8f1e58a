//! Tables of results item by item.

use goodhart_ranking::records::{Item, ItemLog};

use super::cell::{self, Cell};
use super::frame::Frame;
use crate::found::{Index, Outcome, Path, quote};
use crate::names::{Role, aside};

/// Shorter runs of noughts and ones could be ordinary numbers.
const LEAST_BITS: usize = 8;

/// Nothing if it is some other kind of table.
pub fn read(frame: &Frame, path: &str) -> Outcome<Option<Vec<ItemLog>>> {
    let (model, value, item) = (frame.find(Role::Model), frame.find(Role::Value), frame.find(Role::Item));
    let log = |row: usize, task: String| {
        let model = model.map_or_else(|| Ok(Path(path).stem().into()), |column| frame.name(row, column))?;
        Outcome::Ok(ItemLog {
            model,
            task,
            metric: value.map(|column| frame.heading(column)).unwrap_or_default(),
            items: Vec::new(),
        })
    };
    let is_bits = |text: &str| text.len() >= LEAST_BITS && text.bytes().all(|byte| matches!(byte, b'0' | b'1'));
    match (item, value) {
        (None, Some(value)) if frame.body.iter().all(|&row| is_bits(frame.text(row, value))) => {
            let item = |(index, bit): (usize, u8)| Item::new(index.to_string(), f64::from(bit - b'0'));
            let read = |&row: &usize| {
                let bits = frame.text(row, value).bytes().take(goodhart_ranking::records::MOST_ITEMS + 1);
                Ok(ItemLog { items: bits.enumerate().map(item).collect(), ..log(row, Path(path).stem().into())? })
            };
            if frame.body.iter().map(|&row| frame.text(row, value).len()).sum::<usize>() > goodhart_ranking::MOST_CELLS
            {
                return Err("it is over the limit of 5 million cells".into());
            }
            frame.body.iter().map(read).collect::<Outcome<_>>().map(Some)
        }
        (None, _) => Ok(None),
        (Some(item), None) => {
            let is_scores = |&column: &usize| {
                let scores = || frame.body.iter().map(|&row| score(frame, row, column));
                let is_named = !frame.header[column].is_empty() && aside(&frame.header[column]).is_none();
                column != item
                    && is_named
                    && 2 * scores().filter(Result::is_err).count() < frame.body.len()
                    && scores().any(|it| matches!(it, Ok(Some(_))))
            };
            // A model to a column.
            let read = |column: usize| {
                let item = |&row: &usize| Ok(score(frame, row, column)?.map(|it| Item::new(frame.text(row, item), it)));
                let items = frame.body.iter().map(item).filter_map(Result::transpose).collect::<Outcome<_>>()?;
                Ok(ItemLog {
                    model: frame.heading(column),
                    task: Path(path).stem().into(),
                    metric: String::new(),
                    items,
                })
            };
            match frame.columns().filter(is_scores).collect::<Vec<_>>() {
                columns if model.is_none() && columns.len() > 1 => {
                    columns.into_iter().map(read).collect::<Outcome<_>>().map(Some)
                }
                _ => Err("it lists items, but has neither a column headed “score” or “correct” nor one for each model"
                    .into()),
            }
        }
        (Some(item), Some(value)) => {
            let (mut logs, mut index, task) = (Vec::<ItemLog>::new(), Index::default(), frame.find(Role::Task));
            for &row in &frame.body {
                let [model, name] = [model, task].map(|column| column.map_or("", |column| frame.text(row, column)));
                let (position, new) = index.number(&format!("{model}\n{name}"));
                if new {
                    logs.push(log(row, if name.is_empty() { Path(path).stem().into() } else { cell::name(name) })?);
                }
                let score = score(frame, row, value)?;
                logs[position].items.extend(score.map(|score| Item::new(frame.text(row, item), score)));
            }
            Ok(Some(logs))
        }
    }
}

fn score(frame: &Frame, row: usize, column: usize) -> Outcome<Option<f64>> {
    let text = frame.text(row, column);
    match (cell::read(text, frame.decimal), text.to_ascii_lowercase().as_str()) {
        (Cell::Gap, _) => Ok(None),
        (Cell::Number(number), _) => Ok(Some(number.value)),
        (_, "true" | "yes") => Ok(Some(1.0)),
        (_, "false" | "no") => Ok(Some(0.0)),
        _ => Err(frame.fault(row, column, &format!("{} is not a number, true or false", quote(text)))),
    }
}
