//! The kinds of picture. Each lays itself out at any width, and knows nothing of what its numbers mean.

pub mod bars;
pub mod bump;
pub mod curves;
pub mod grid;
pub mod heat;
pub mod lines;
pub mod scatter;
pub mod strips;
pub mod swarm;

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::{Scene, Tone};

pub trait Draw: Any + Send + Sync {
    /// Lays it out `width` pixels wide and as high as it needs, with row `focus` marked.
    fn scene(&self, width: f64, focus: Option<usize>) -> Scene;

    /// Whether it needs a paper's whole page across.
    fn is_wide(&self) -> bool {
        false
    }
}

/// Any kind of picture. It is not an enum, so that a module of the site links only the kinds that it draws.
#[derive(Clone)]
pub struct Plot {
    pub picture: Arc<dyn Draw>,
    equal: fn(&dyn Any, &dyn Any) -> bool,
}

impl Plot {
    pub fn new<T: Draw + PartialEq>(picture: T) -> Self {
        Self { picture: Arc::new(picture), equal: |a, b| a.downcast_ref::<T>() == b.downcast_ref() }
    }
}

impl PartialEq for Plot {
    fn eq(&self, other: &Self) -> bool {
        (self.equal)(&*self.picture, &*other.picture)
    }
}

impl fmt::Debug for Plot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Plot")
    }
}

/// How one thing is told from the others.
#[derive(Debug, Clone, PartialEq)]
pub struct Badge {
    pub name: String,
    /// [`Tone::Neutral`] for one of the crowd.
    pub tone: Tone,
    pub bold: bool,
}

impl Badge {
    pub fn new(name: impl Into<String>, tone: Tone) -> Self {
        Self { name: name.into(), tone, bold: false }
    }

    pub fn stands_out(&self) -> bool {
        self.tone != Tone::Neutral
    }

    /// Under the pointer, even one of the crowd stands out.
    fn focused(&self, focused: bool) -> Self {
        let tone = if focused && !self.stands_out() { Tone::Ink } else { self.tone };
        Self { name: self.name.clone(), tone, bold: self.bold || focused }
    }

    /// The neutral tone is too faint to read.
    fn text_tone(&self) -> Tone {
        if self.stands_out() { self.tone } else { Tone::Muted }
    }
}
