//! Tables of any format: which way round each is, and what its columns hold.

pub mod delimited;
pub mod grid;
pub mod markdown;
pub mod xlsx;

pub(super) mod cell;
mod classify;
mod frame;
mod gather;
mod items;
mod long;
mod votes;
mod wide;

use std::collections::HashSet;

use self::frame::Frame;
use self::grid::Grid;
use crate::found::{Found, Outcome, quote};
use crate::names::{self, Role};
use crate::reading::{Choices, Layout};
use crate::votes::Ballots;

/// The file that a table is in, and the corrections asked for.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a str,
    pub choices: &'a Choices,
}

/// Reads every table of a file. One that cannot be read costs a warning, unless none can.
pub fn read_all(format: &'static str, grids: Vec<Grid>, source: Source) -> Outcome<Found> {
    let (mut all, mut ballots, mut faults) = (Found::new(format), Ballots::default(), Vec::new());
    for grid in &grids {
        let place = |text: String| if grids.len() > 1 { format!("in {}, {text}", grid.title) } else { text };
        match read(grid, source).and_then(|found| ballots.add(&found.votes).map(|()| found)) {
            Ok(found) => {
                all.layout = all.layout.or(found.layout);
                all.sheets.extend(found.sheets);
                all.logs.extend(found.logs);
                all.warnings.extend(
                    found
                        .warnings
                        .into_iter()
                        .map(|text| if grids.len() > 1 { format!("In {}: {text}", grid.title) } else { text }),
                );
            }
            Err(cause) => faults.push(place(cause)),
        }
    }
    if faults.len() == grids.len() {
        faults.truncate(3);
        return Err(faults.join("; "));
    }
    all.warnings.extend(faults.into_iter().map(|fault| format!("One table was not read: {fault}.")));
    Ok(Found { votes: ballots.votes, ..all })
}

fn read(grid: &Grid, source: Source) -> Outcome<Found> {
    let mut frame = Frame::new(grid, source.choices.decimal)?;
    let mut found = Found::default();
    if let Some(columns) = votes::Columns::find(&frame.header) {
        found.votes = columns.read(&mut frame)?;
    } else if let Some(logs) = items::read(&frame, source.path)? {
        logs.into_iter().try_for_each(|log| found.add_log(log))?;
    } else {
        let asked = source.choices.layouts.iter().rfind(|(end, _)| source.path.ends_with(end));
        let layout = asked.map_or_else(|| layout(&mut frame), |&(_, layout)| layout);
        let gathered = match layout {
            Layout::Rows => wide::rows(&frame),
            Layout::Columns => wide::columns(&frame),
            Layout::Long => long::read(&frame, source.path),
        }?;
        found.sheets.push(classify::classify(gathered, &mut frame.warnings)?);
        found.layout = Some(layout);
    }
    Ok(Found { warnings: frame.warnings, ..found })
}

/// By the headings if they say, and otherwise by what the names look like, with a warning.
fn layout(frame: &mut Frame) -> Layout {
    let label = |role| frame.find(role).filter(|&column| role == Role::Model || frame.profiles[column].is_text());
    let (model, task, value) = (label(Role::Model), label(Role::Task).or(label(Role::Metric)), frame.find(Role::Value));
    let repeats = |column: usize| {
        let mut seen = HashSet::new();
        frame.body.iter().any(|&row| !seen.insert(frame.text(row, column)))
    };
    let numeric =
        frame.columns().filter(|&column| frame.profiles[column].numbers > 0 && !frame.profiles[column].is_text());
    let scores = numeric.filter(|&column| names::aside(&frame.header[column]).is_none()).count();
    let texts: Vec<_> = frame.columns().filter(|&column| frame.profiles[column].is_text()).collect();
    let (layout, sure) = match (model, task) {
        (Some(model), Some(_)) if scores == 1 || repeats(model) => (Layout::Long, true),
        (None, Some(_)) if value.is_some() && scores == 1 => (Layout::Long, true),
        (None, Some(_)) => (Layout::Columns, true),
        _ if scores == 1 && texts.len() > 1 && long::is_crossed(frame, texts[0], texts[1]) => (Layout::Long, false),
        (Some(model), _)
            if frame.body.len() > 200
                || names::words(&frame.header[model]).contains("model") && leaning(frame, model) > -1.0 =>
        {
            (Layout::Rows, true)
        }
        _ => {
            let leaning = leaning(frame, wide::label_column(frame, Role::Model));
            (
                if leaning < -0.5 { Layout::Columns } else { Layout::Rows },
                leaning > 0.0 || (model.is_some() && leaning == 0.0),
            )
        }
    };
    if !sure {
        let first = frame.columns().next().map(|column| quote(frame.text(frame.body[0], column))).unwrap_or_default();
        frame.warnings.push(format!(
            "The headings do not say which way round the table is. It was read with {}; its first row begins {first}.",
            layout.name()
        ));
    }
    layout
}

/// From -2 to 2: how much more the names down `column` look like models than the headings do.
fn leaning(frame: &Frame, column: usize) -> f64 {
    let headings = frame.columns().filter(|&other| other != column).map(|other| frame.header[other].as_str());
    names::modelness(frame.body.iter().map(|&row| frame.text(row, column))) - names::modelness(headings)
}
