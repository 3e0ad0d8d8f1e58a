//! The kinds of picture. Each lays itself out at any width, and knows nothing of what its numbers mean.

pub mod bars;
pub mod bump;
pub mod curves;
pub mod grid;
pub mod heat;
pub mod lines;
pub mod scatter;

use crate::Tone;

#[derive(Debug, Clone, PartialEq)]
pub enum Plot {
    Lines(lines::Lines),
    Bump(bump::Bump),
    Heat(heat::Heat),
    Scatter(scatter::Scatter),
    Bars(bars::Bars),
    Grid(grid::Grid),
    Curves(curves::Curves),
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
