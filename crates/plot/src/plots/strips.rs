//! Many rankings of a few lettered things, each a column of cells. A row is a ranking.

use super::Draw;
use crate::Tone;
use crate::scene::{Anchor, Scene};

const LEFT: f64 = 34.0;
const DOWN: f64 = 24.0;
/// Columns wrap before they get too narrow for a letter.
const NARROWEST: f64 = 12.0;
const WIDEST: f64 = 40.0;
const BETWEEN: f64 = 12.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Strips {
    /// How many things each ranks.
    pub depth: usize,
    /// The things' numbers, from first place down. The last thing has the first colour.
    pub strips: Vec<Vec<usize>>,
}

impl Draw for Strips {
    fn scene(&self, width: f64, focus: Option<usize>) -> Scene {
        let (room, count) = (width - LEFT - 2.0, self.strips.len().max(1));
        let bands = count.div_ceil(((room / NARROWEST) as usize).max(1));
        let columns = count.div_ceil(bands);
        let (across, height) = ((room / columns as f64).min(WIDEST), DOWN * self.depth as f64);
        let top = |band: usize| 2.0 + (height + BETWEEN) * band as f64;
        let mut scene = Scene::new(width, top(bands) + 8.0);
        scene.text("Runs", (LEFT + across * columns as f64 / 2.0, top(bands)), Anchor::Middle, Tone::Muted);
        for band in 0..bands {
            scene.text("Place", (8.0, top(band) + height / 2.0), Anchor::Middle, Tone::Muted).turned = true;
            for place in 0..self.depth {
                let at = (LEFT - 6.0, top(band) + DOWN * (place as f64 + 0.5));
                scene.text((place + 1).to_string(), at, Anchor::End, Tone::Muted);
            }
        }
        for (row, strip) in self.strips.iter().enumerate() {
            let (left, top) = (LEFT + across * (row % columns) as f64, top(row / columns));
            let (right, bottom) = (left + across - 1.0, top + height - 1.0);
            scene.spot((left.midpoint(right), top.midpoint(bottom)), row);
            for (place, &thing) in strip.iter().enumerate() {
                let y = top + DOWN * place as f64;
                scene.block((left, y), (right, y + DOWN - 1.0), Tone::Series(self.depth - 1 - thing));
                let letter = ('A'..).nth(thing).unwrap_or('?');
                let label = scene.text(letter, (left.midpoint(right), y + DOWN / 2.0), Anchor::Middle, Tone::Paper);
                (label.small, label.bold) = (across < 20.0, true);
            }
            if focus == Some(row) {
                scene.line(&[(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], Tone::Ink, 3.0);
            }
        }
        scene
    }

    fn is_wide(&self) -> bool {
        true
    }
}
