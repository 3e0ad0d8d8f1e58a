//! What one file holds, in the same shape whatever its format.

use std::collections::HashMap;

use goodhart_documents::board::Snapshot;
use goodhart_documents::record::Kept;
use goodhart_ranking::records::{ItemLog, MOST_ITEMS, Votes};
use goodhart_ranking::{MOST_CELLS, check_size};

use crate::reading::Layout;

/// An error ends the sentence "The file was not read: …", and names the place if there is one.
pub type Outcome<T> = Result<T, String>;

#[derive(Debug, Default)]
pub struct Found {
    pub format: &'static str,
    pub layout: Option<Layout>,
    pub sheets: Vec<Sheet>,
    pub logs: Vec<ItemLog>,
    pub votes: Votes,
    /// Each category's name and tasks.
    pub categories: Vec<(String, Vec<String>)>,
    /// A model and a task that it names on behalf of the files beside it. Either may be empty.
    pub names: Option<(String, String)>,
    pub restored: Vec<Kept>,
    /// A board file, whole.
    pub own: Option<Snapshot>,
    pub warnings: Vec<String>,
}

impl Found {
    pub fn new(format: &'static str) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn of(format: &'static str, sheet: Sheet) -> Self {
        Self { sheets: vec![sheet], ..Self::new(format) }
    }

    /// An empty log is passed over.
    pub fn add_log(&mut self, log: ItemLog) -> Outcome<()> {
        if log.items.len() > MOST_ITEMS {
            return Err("it is over the limit of 100,000 items for a benchmark".into());
        }
        self.logs.extend((!log.items.is_empty()).then_some(log));
        Ok(())
    }
}

/// Why a column is not taken for a task.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aside {
    Average,
    Group,
    Rank,
    Size,
    Link,
    Spread,
    Repeat,
    Text,
    Empty,
    Dropped,
}

impl Aside {
    pub const fn reason(self) -> &'static str {
        match self {
            Self::Average => "an average of other columns",
            Self::Group => "a group of other tasks",
            Self::Rank => "a rank or a row number",
            Self::Size => "a size, count, date or setting",
            Self::Link => "a link or source",
            Self::Spread => "a standard error or other spread",
            Self::Repeat => "another column again, on its raw scale",
            Self::Text => "text",
            Self::Empty => "empty",
            Self::Dropped => "left out by request",
        }
    }
}

/// One score with what is known of its precision.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Score {
    pub value: f64,
    pub error: Option<f64>,
    pub items: Option<u32>,
}

/// One metric of one task. Each list has a cell for each of the sheet's models, or stops short where the rest are gaps.
#[derive(Debug, Clone, Default)]
pub struct Series {
    pub task: String,
    /// Empty if the file names none.
    pub metric: String,
    /// The direction that the file declares.
    pub higher_is_better: Option<bool>,
    /// Whether the file declares it the task's main metric.
    pub main: bool,
    pub aside: Option<Aside>,
    /// Whether a cell had a per cent sign.
    pub percent: bool,
    pub values: Vec<Option<f64>>,
    pub errors: Vec<Option<f64>>,
    pub items: Vec<Option<u32>>,
}

impl Series {
    pub fn new(task: impl Into<String>, metric: impl Into<String>) -> Self {
        Self { task: task.into(), metric: metric.into(), ..Self::default() }
    }

    /// For a sheet of one model.
    pub fn single(task: &str, metric: &str, score: Score) -> Self {
        let mut series = Self::new(task, metric);
        series.set(0, score);
        series
    }

    pub fn get(&self, model: usize) -> Option<Score> {
        let (error, items) = (self.errors.get(model).copied().flatten(), self.items.get(model).copied().flatten());
        Some(Score { value: (*self.values.get(model)?)?, error, items })
    }

    pub fn set(&mut self, model: usize, score: Score) {
        put(&mut self.values, model, Some(score.value));
        put(&mut self.errors, model, score.error);
        put(&mut self.items, model, score.items);
    }

    pub fn present(&self) -> impl Iterator<Item = f64> {
        self.values.iter().flatten().copied()
    }
}

fn put<T: Copy>(cells: &mut Vec<Option<T>>, index: usize, cell: Option<T>) {
    if cell.is_some() && cells.len() <= index {
        cells.resize(index + 1, None);
    }
    if let Some(slot) = cells.get_mut(index) {
        *slot = cell;
    }
}

/// Models by series: a table, or one run of a harness.
#[derive(Debug, Clone, Default)]
pub struct Sheet {
    /// A harness's file that does not name its model has an empty name here, until a neighbour supplies it.
    pub models: Vec<String>,
    pub series: Vec<Series>,
    /// Whether a harness wrote it, so that its shares are known to be fractions.
    pub from_harness: bool,
    /// When it was run, in any form that sorts. Of two runs, the later counts.
    pub stamp: String,
}

impl Sheet {
    pub fn run(model: impl Into<String>, series: Vec<Series>, stamp: impl Into<String>) -> Self {
        Self { models: vec![model.into()], series, from_harness: true, stamp: stamp.into() }
    }

    pub fn of_log(log: &ItemLog) -> Self {
        let score = log.mean().map(|value| Score {
            value,
            error: log.standard_error(),
            items: u32::try_from(log.counted().count()).ok(),
        });
        Self::run(
            &log.model,
            score.map(|score| Series::single(&log.task, &log.metric, score)).into_iter().collect(),
            "",
        )
    }
}

/// Refuses a table that is past the limits before it is laid out in memory. It may have some columns besides its tasks.
pub fn check_shape(models: usize, columns: usize) -> Outcome<()> {
    let tasks = columns.saturating_sub(20) / 3;
    let cells = if models.saturating_mul(columns) > 3 * MOST_CELLS { columns } else { tasks };
    check_size(models, cells).map_err(|error| error.to_string())
}

/// Numbers distinct keys in the order in which they first come.
#[derive(Debug, Default)]
pub struct Index(HashMap<String, usize>);

impl Index {
    /// The key's number, and whether it is new.
    pub fn number(&mut self, key: &str) -> (usize, bool) {
        if let Some(&number) = self.0.get(key) {
            return (number, false);
        }
        let number = self.0.len();
        self.0.insert(key.into(), number);
        (number, true)
    }

    /// The position of `name` in `names`, where it is put if it is new. Letter case makes no difference.
    pub fn place(&mut self, name: &str, names: &mut Vec<String>) -> usize {
        let (number, new) = self.number(&name.to_lowercase());
        names.extend(new.then(|| name.into()));
        number
    }
}

/// A path with `/` between its folders.
#[derive(Clone, Copy)]
pub struct Path<'a>(pub &'a str);

impl<'a> Path<'a> {
    pub fn folder(self) -> &'a str {
        self.0.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn name(self) -> &'a str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    pub fn stem(self) -> &'a str {
        let is_ending = |ending: &str| ending.chars().all(|c| c.is_ascii_alphabetic());
        self.name()
            .rsplit_once('.')
            .filter(|&(stem, ending)| !stem.is_empty() && is_ending(ending))
            .map_or(self.name(), |(stem, _)| stem)
    }

    /// The folders above it, nearest first.
    pub fn folders(self) -> impl Iterator<Item = &'a str> {
        self.folder().rsplit('/').filter(|name| !name.trim_matches('.').is_empty())
    }
}

/// Someone's text in a message: quoted, on one line, and not too long.
pub fn quote(text: &str) -> String {
    let start: String = text.chars().take(80).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("“{start}{}”", if text.chars().nth(80).is_some() { "…" } else { "" })
}

/// Up to `most` of `things`, and how many more there are.
pub fn some_of(things: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut things = things.into_iter();
    let shown = things.by_ref().take(most).collect::<Vec<_>>().join(", ");
    match things.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
