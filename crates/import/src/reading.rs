//! People's own files: what they hand in, how it was read, and what is kept.

use serde::{Deserialize, Serialize};

/// The most bytes in a file, also once unzipped.
pub const MOST_BYTES: usize = 256 << 20;
/// Why a larger one is refused.
pub const TOO_LARGE: &str = "it is over the limit of 256 MB for a file";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// With `/` between folders. Some tools name the model only there.
    pub path: String,
    /// Its bytes, or why they could not be had.
    pub contents: Result<serde_bytes::ByteBuf, String>,
}

impl Input {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), contents: Ok(bytes.into().into()) }
    }

    pub fn unread(path: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { path: path.into(), contents: Err(cause.into()) }
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.contents.as_ref().map_or(0, |bytes| bytes.len())
    }
}

/// What systems leave lying in folders and archives, and nobody means to hand in.
pub fn is_litter(path: &str) -> bool {
    let is_hidden = |name: &str| name.starts_with('.') && !name.trim_matches('.').is_empty();
    path.split('/').any(|name| {
        is_hidden(name) || name.starts_with("~$") || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
    })
}

/// Which way round a table is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// A model to a row.
    Rows,
    /// A model to a column.
    Columns,
    /// A score to a row.
    Long,
}

impl Layout {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rows => "models as rows",
            Self::Columns => "models as columns",
            Self::Long => "one score a line",
        }
    }
}

/// What stands before a number's decimals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decimal {
    Point,
    Comma,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// Up to 1.
    Fraction,
    /// Up to 100.
    Percent,
    /// Never rescaled.
    Other,
}

impl Scale {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fraction => "fraction",
            Self::Percent => "percent",
            Self::Other => "other",
        }
    }
}

/// Corrections to a reading. Whatever is `None` is left to the reader.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    /// For the file whose path ends so; the empty string fits every file. The last that fits counts.
    pub layouts: Vec<(String, Layout)>,
    pub decimal: Option<Decimal>,
    /// For every task that has it.
    pub metric: Option<String>,
    /// Whether tasks are averaged within their categories.
    pub by_category: bool,
    pub tasks: Vec<TaskChoice>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskChoice {
    pub name: String,
    pub metric: Option<String>,
    pub higher_is_better: Option<bool>,
    /// What the files hold.
    pub scale: Option<Scale>,
    pub used: Option<bool>,
}

impl Choices {
    /// The corrections to one task, to be added to.
    pub fn task(&mut self, name: &str) -> &mut TaskChoice {
        let position = self.tasks.iter().position(|task| task.name == name).unwrap_or(self.tasks.len());
        self.tasks
            .extend((position == self.tasks.len()).then(|| TaskChoice { name: name.into(), ..TaskChoice::default() }));
        &mut self.tasks[position]
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileReading {
    pub path: String,
    /// Such as `CSV` or `Inspect log`. Empty if it was not recognised.
    pub format: String,
    /// Only a table has one.
    pub layout: Option<Layout>,
    /// What was found in it.
    pub summary: String,
    /// Why nothing was.
    pub error: Option<String>,
}

/// A column of the files, whether or not it became a task.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskReading {
    pub name: String,
    /// Empty if the files name none.
    pub metric: String,
    /// Every metric that can be chosen.
    pub metrics: Vec<String>,
    pub higher_is_better: bool,
    /// What the files hold. Where they differ, the board's.
    pub scale: Scale,
    /// How many models have a score. With none, it cannot be used.
    pub scored: usize,
    /// Why it is left out, if it is.
    pub set_aside: Option<String>,
    pub category: Option<String>,
}

/// "This is how I read it."
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub files: Vec<FileReading>,
    pub tasks: Vec<TaskReading>,
    /// Each file's error is among them too.
    pub warnings: Vec<String>,
    /// Why there is no board, if there is none.
    pub error: Option<String>,
}

impl Reading {
    /// Why the first few files that failed were not read, a line to each.
    pub fn faults(&self) -> Option<String> {
        let fault = |file: &FileReading| Some(format!("{} was not read: {}.", file.path, file.error.as_ref()?));
        self.files.iter().filter_map(fault).take(5).reduce(|all, next| all + "\n" + &next)
    }

    /// Whether there is no board only because the files that were read hold something else, such as votes.
    pub fn holds_other_things(&self) -> bool {
        self.error.is_some() && self.tasks.is_empty() && self.files.iter().any(|file| file.error.is_none())
    }
}
