//! A lesson: views of the site in a row, each with a note. Its file is also what its link carries.

use goodhart_documents::packed::{self, DataError};
use goodhart_words::quote;
use serde::{Deserialize, Serialize};

use crate::embed::Limits;

const FORMAT: &str = "goodhart-lesson";
const VERSION: u32 = 1;
pub const MOST_STEPS: usize = 100;
/// The lessons that ship with the site, each named by its minutes.
pub const SHIPPED: [&str; 3] = ["10", "45", "90"];

/// Where the site keeps a shipped lesson.
pub fn path(id: &str) -> String {
    format!("lessons/{id}.json")
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lesson {
    #[serde(default)]
    pub title: String,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// An address from its `#` on.
    pub link: String,
    /// Plain text.
    #[serde(default)]
    pub note: String,
    #[serde(flatten)]
    pub limits: Limits,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LessonError {
    #[error("This is not a lesson file: {0}.")]
    Unreadable(String),
    #[error(
        "This lesson was made by a newer version of Goodhart (format {0}; this page reads up to {VERSION}). Reload to \
         get the latest page."
    )]
    Newer(u32),
    #[error(
        "This link is cut off, as happens when a message breaks a long line. Ask for the whole link, or for the lesson \
         as a file."
    )]
    CutOff,
    #[error("This link is damaged: its lesson fails a check. Ask for the link again, or for the lesson as a file.")]
    Damaged,
    #[error("This lesson is over the limit of 1 MB.")]
    TooLarge,
    #[error("A lesson needs 1 to {MOST_STEPS} steps, and this one has {0}.")]
    Length(usize),
    #[error("Step {0} cannot be shown: {1}.")]
    Step(usize, RouteError),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RouteError {
    #[error("a link to a view of this site has “#/” in it, but this one is {}", quote(.0))]
    Foreign(String),
    #[error("a lesson cannot hold another lesson")]
    Nested,
}

/// The part of a pasted address that names a view. The rest is dropped, so a step never leaves this site.
pub fn route(address: &str) -> Result<String, RouteError> {
    let address = address.trim();
    let route = address.find("#/").map(|start| &address[start..]).ok_or_else(|| RouteError::Foreign(address.into()))?;
    // An e-mail breaks a long link into lines.
    let route = route.replace(['\r', '\n', '\t'], "");
    let page = route.split('?').next().unwrap_or_default().trim_matches(['#', '/']);
    if page.eq_ignore_ascii_case("lesson") { Err(RouteError::Nested) } else { Ok(route) }
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    format: String,
    version: u32,
    #[serde(flatten)]
    lesson: T,
}

impl Lesson {
    pub fn name(&self) -> &str {
        Some(self.title.trim()).filter(|title| !title.is_empty()).unwrap_or("An untitled lesson")
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&File { format: FORMAT.into(), version: VERSION, lesson: self }).unwrap_or_default()
    }

    /// Reads a lesson that is still being written, and may have no steps.
    pub fn from_json(text: &str) -> Result<Self, LessonError> {
        #[derive(Deserialize)]
        struct Anything {}

        let unreadable = |error: serde_json::Error| LessonError::Unreadable(error.to_string());
        let File::<Anything> { format, version, .. } = serde_json::from_str(text).map_err(unreadable)?;
        if format != FORMAT {
            return Err(LessonError::Unreadable(format!("its format is {}", quote(&format))));
        }
        if version > VERSION {
            return Err(LessonError::Newer(version));
        }
        let mut lesson: Self = serde_json::from_str(text).map_err(unreadable)?;
        if lesson.steps.len() > MOST_STEPS {
            return Err(LessonError::Length(lesson.steps.len()));
        }
        for (place, step) in lesson.steps.iter_mut().enumerate() {
            step.link = route(&step.link).map_err(|error| LessonError::Step(place + 1, error))?;
        }
        Ok(lesson)
    }

    /// For the key `data` of its link.
    pub fn pack(&self) -> Result<String, LessonError> {
        if !(1..=MOST_STEPS).contains(&self.steps.len()) {
            return Err(LessonError::Length(self.steps.len()));
        }
        packed::pack(&self.to_json()).ok_or(LessonError::TooLarge)
    }

    /// It has at least one step.
    pub fn unpack(code: &str) -> Result<Self, LessonError> {
        let json = packed::inflate(code).map_err(|error| match error {
            DataError::CutOff => LessonError::CutOff,
            DataError::Newer(version) => LessonError::Newer(version),
            DataError::TooLarge => LessonError::TooLarge,
            DataError::Damaged | DataError::Board(_) => LessonError::Damaged,
        })?;
        Some(Self::from_json(&json)?).filter(|lesson| !lesson.steps.is_empty()).ok_or(LessonError::Length(0))
    }
}
