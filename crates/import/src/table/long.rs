//! Tables with one score to a row.

use std::collections::HashSet;

use super::cell::{self, Cell};
use super::frame::Frame;
use super::gather::{Draft, Gathered};
use crate::found::{Index, Outcome, Path, Score, check_shape, quote, some_of};
use crate::names::{self, Role};

/// Whether two columns cross as models and tasks would: each repeats, and no pair does.
pub fn is_crossed(frame: &Frame, first: usize, second: usize) -> bool {
    let distinct = |columns: [usize; 2]| {
        frame.body.iter().map(|&row| columns.map(|column| frame.text(row, column))).collect::<HashSet<_>>().len()
    };
    let rows = frame.body.len();
    distinct([first, second]) == rows && 2 * distinct([first; 2]) <= rows && 2 * distinct([second; 2]) <= rows
}

struct Columns {
    /// Without one, the table is of one model, named by its file.
    model: Option<usize>,
    task: usize,
    metric: Option<usize>,
    /// Each with its column of standard errors.
    values: Vec<(usize, Option<usize>)>,
    count: Option<usize>,
}

impl Columns {
    fn find(frame: &Frame) -> Outcome<Self> {
        let label = |role| frame.find(role).filter(|&column| frame.profiles[column].is_text());
        let (model, metric) = (frame.find(Role::Model), label(Role::Metric));
        let named = label(Role::Task).or(metric);
        let mut texts = frame
            .columns()
            .filter(|&column| frame.profiles[column].is_text() && ![model, named].contains(&Some(column)));
        let model = model.or_else(|| texts.next().filter(|_| named.is_none()));
        let task =
            named.or_else(|| texts.next()).ok_or("with one score a line, it needs a column that names the task")?;

        let is_score = |&column: &usize| {
            let profile = frame.profiles[column];
            profile.numbers > 0
                && !profile.is_text()
                && Some(column) != model
                && names::aside(&frame.header[column]).is_none()
        };
        let values =
            frame.find(Role::Value).map_or_else(|| frame.columns().filter(is_score).collect(), |value| vec![value]);
        let errors = |value: usize| {
            let fits = |spread: names::Spread| {
                spread.is_standard_error
                    && (spread.of == names::words(&frame.header[value]) || spread.of.is_empty() && values.len() == 1)
            };
            frame.columns().find(|&column| names::spread(&frame.header[column]).is_some_and(fits))
        };
        let values = values.iter().map(|&value| (value, errors(value))).collect();
        Ok(Self {
            model,
            task,
            metric: metric.filter(|&metric| metric != task),
            values,
            count: frame.find(Role::Count),
        })
    }

    fn has(&self, column: usize) -> bool {
        [self.model, Some(self.task), self.metric].contains(&Some(column))
            || self.values.iter().any(|&(value, _)| value == column)
    }
}

pub fn read(frame: &Frame, path: &str) -> Outcome<Gathered> {
    let columns = Columns::find(frame)?;
    let (mut gathered, mut models, mut series) = (Gathered::default(), Index::default(), Index::default());
    let (mut model, mut task, mut repeats) =
        (columns.model.is_none().then(|| Path(path).stem().to_owned()), None, Vec::new());
    let heading =
        |value: usize| Some(frame.header[value].as_str()).filter(|heading| Role::Value.fit(heading).is_none());
    let headings: Vec<_> = columns.values.iter().map(|&(value, _)| heading(value).unwrap_or_default()).collect();
    for &row in &frame.body {
        let name = carried(frame, row, columns.model, &mut model)?;
        let (index, task) =
            (models.place(name, &mut gathered.models), carried(frame, row, Some(columns.task), &mut task)?);
        // The harness's own printout indents a group's members with a dash.
        let task = task.trim_start_matches("- ");
        let number = |column: Option<usize>| match cell::read(frame.text(row, column?), frame.decimal) {
            Cell::Number(number) => Some(number.value).filter(|&value| value >= 0.0),
            _ => None,
        };
        for (&(value, errors), heading) in columns.values.iter().zip(&headings) {
            let named = columns.metric.map_or("", |column| frame.text(row, column));
            let metric = if heading.is_empty() || named.is_empty() {
                format!("{named}{heading}")
            } else {
                format!("{named} {heading}")
            };
            let (position, new) = series.number(&format!("{task}\n{metric}").to_lowercase());
            gathered.drafts.extend(new.then(|| Draft::new(task, metric)));
            check_shape(gathered.models.len(), gathered.drafts.len())?;

            let draft = &mut gathered.drafts[position];
            let earlier = draft.series.get(index);
            if let Some(score) = draft.take(frame, (row, value), index).then(|| draft.series.get(index)).flatten() {
                let items = number(columns.count).map(|count| count as u32);
                draft.series.set(index, Score { error: number(errors).or(score.error), items, ..score });
                repeats.extend(earlier.map(|_| (row, index, position)));
            }
        }
    }
    let told = |&(row, model, position): &(usize, usize, usize)| {
        format!(
            "{} on {} (row {})",
            quote(&gathered.models[model]),
            quote(&gathered.drafts[position].series.task),
            frame.grid.line(row)
        )
    };
    if !repeats.is_empty() {
        gathered
            .warnings
            .push(format!("Repeated runs, of which the last row was used: {}.", some_of(repeats.iter().map(told), 5)));
    }
    gathered
        .drafts
        .extend(frame.columns().filter(|&column| !columns.has(column)).map(|column| Draft::label(frame, column)));
    Ok(gathered)
}

/// The name in a cell, or the one above it where a run of rows is named only once.
fn carried<'a>(frame: &Frame, row: usize, column: Option<usize>, last: &'a mut Option<String>) -> Outcome<&'a str> {
    if let Some(column) = column.filter(|&column| last.is_none() || !frame.text(row, column).is_empty()) {
        *last = Some(frame.name(row, column)?);
    }
    Ok(last.as_deref().unwrap_or_default())
}
