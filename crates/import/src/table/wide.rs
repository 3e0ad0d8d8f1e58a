//! Tables with a model to a row, or a model to a column.

use super::frame::Frame;
use super::gather::{Draft, Gathered};
use crate::found::{Outcome, check_shape};
use crate::names::{self, Role};

/// The column that names the rows: the one so headed, or else the first of the most varied among those of text.
pub fn label_column(frame: &Frame, role: Role) -> usize {
    let variety = |column: usize| {
        let mut names: Vec<_> = frame.body.iter().take(200).map(|&row| frame.text(row, column)).collect();
        names.sort_unstable();
        names.dedup();
        // Roughly, so that a few repeated names do not lose to a column of links.
        (3 * names.len() / frame.body.len().min(200)).min(2)
    };
    let texts = frame.columns().filter(|&column| frame.profiles[column].is_text());
    let varied = texts.min_by_key(|&column| (std::cmp::Reverse(variety(column)), column));
    frame.find(role).or(varied).or(frame.columns().next()).unwrap_or_default()
}

pub fn rows(frame: &Frame) -> Outcome<Gathered> {
    let label = label_column(frame, Role::Model);
    // Steps and years can name models, but decimals are somebody's scores.
    let is_scores =
        !frame.profiles[label].is_text() && frame.body.iter().any(|&row| frame.text(row, label).contains(['.', ',']));
    if is_scores && frame.find(Role::Model).is_none() {
        return Err("no column names the models. Add one headed “model”".into());
    }
    let columns: Vec<_> = frame.columns().filter(|&column| column != label).collect();
    check_shape(frame.body.len(), columns.len())?;
    let mut drafts: Vec<_> = columns.iter().map(|&column| Draft::new(frame.heading(column), "")).collect();
    let mut models = Vec::new();
    for &row in &frame.body {
        for (draft, &column) in drafts.iter_mut().zip(&columns) {
            draft.take(frame, (row, column), models.len());
        }
        models.push(frame.name(row, label)?);
    }
    Ok(Gathered { models, drafts, warnings: Vec::new() })
}

pub fn columns(frame: &Frame) -> Outcome<Gathered> {
    let label = frame.find(Role::Task).unwrap_or_else(|| label_column(frame, Role::Metric));
    let metric = frame.find(Role::Metric).filter(|&column| column != label);
    let is_model = |&column: &usize| !frame.profiles[column].is_text() && names::aside(&frame.header[column]).is_none();
    let (columns, labels): (Vec<_>, Vec<_>) =
        frame.columns().filter(|&column| column != label && Some(column) != metric).partition(is_model);
    check_shape(columns.len(), frame.body.len())?;

    let mut drafts = Vec::<Draft>::new();
    for &row in &frame.body {
        let metric = metric.map_or("", |column| frame.text(row, column)).trim_matches('-');
        // A task with several metrics is often named only once.
        let above = drafts.last().filter(|_| frame.text(row, label).is_empty() && !metric.is_empty());
        let task = above.map_or_else(|| frame.name(row, label), |above| Ok(above.series.task.clone()))?;
        let draft = drafts.push_mut(Draft::new(task, metric));
        for (model, &column) in columns.iter().enumerate() {
            draft.take(frame, (row, column), model);
        }
    }
    drafts.extend(labels.into_iter().map(|column| Draft::label(frame, column)));
    Ok(Gathered {
        models: columns.into_iter().map(|column| frame.heading(column)).collect(),
        drafts,
        warnings: Vec::new(),
    })
}
