//! A symmetric matrix of correlations, coloured from -1 to 1. A row is a pair.

use goodhart_words::signed;

use super::Draw;
use crate::Tone;
use crate::scene::{Anchor, Scene, shorten, text_width};

/// Smaller cells cannot each have a name, and larger ones have room for their number.
const NAMED_FROM: f64 = 11.0;
const NUMBERED_FROM: f64 = 27.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Heat {
    pub names: Vec<String>,
    /// Two indices into the names, and their value.
    pub pairs: Vec<(usize, usize, Option<f64>)>,
    pub chosen: Option<usize>,
    /// What the colours stand for.
    pub legend: &'static str,
}

impl Draw for Heat {
    fn scene(&self, width: f64, focus: Option<usize>) -> Scene {
        let count = self.names.len().max(1) as f64;
        let longest = self.names.iter().map(|name| text_width(name)).fold(0.0, f64::max).min(width * 0.3);
        let named = (width - longest - 8.0) / count >= NAMED_FROM;
        let margin = if named { longest + 8.0 } else { 20.0 };
        let cell = ((width - margin - 2.0) / count).min(46.0);
        let (side, top) = (cell * count, 2.0);
        let mut scene = Scene::new(width, top + side + margin + 46.0);
        let corner = |across: usize, down: usize| (margin + cell * across as f64, top + cell * down as f64);
        let gap = if named { 1.0 } else { 0.0 };

        for (index, name) in self.names.iter().enumerate() {
            let (x, y) = corner(index, index);
            scene.line(&[(x + cell * 0.3, y + cell * 0.3), (x + cell * 0.7, y + cell * 0.7)], Tone::Rule, 1.0);
            if named {
                let (name, small) = (shorten(name, longest), cell < 16.0);
                scene.text(name.clone(), (margin - 6.0, y + cell / 2.0), Anchor::End, Tone::Muted).small = small;
                let below = scene.text(name, (x + cell / 2.0, top + side + 6.0), Anchor::End, Tone::Muted);
                (below.turned, below.small) = (true, small);
            }
        }
        if !named {
            let title = format!("{} tasks, in the board’s order", self.names.len());
            scene.text(title.clone(), (8.0, top + side / 2.0), Anchor::Middle, Tone::Muted).turned = true;
            scene.text(title, (margin + side / 2.0, top + side + 11.0), Anchor::Middle, Tone::Muted);
        }
        for (row, &(first, second, value)) in self.pairs.iter().enumerate() {
            for (x, y) in [corner(first, second), corner(second, first)] {
                let middle = (x + cell / 2.0, y + cell / 2.0);
                scene.spot(middle, row);
                scene.block((x, y), (x + cell - gap, y + cell - gap), value.map_or(Tone::Rule, Tone::Diverging));
                if cell >= NUMBERED_FROM {
                    let tone = if value.is_some_and(|value| value.abs() > 0.62) { Tone::Paper } else { Tone::Ink };
                    let text = value.map_or("–".into(), |value| signed(value, 2).replace("0.", "."));
                    scene.text(text, middle, Anchor::Middle, tone).small = true;
                }
            }
        }
        for &(first, second, _) in [self.chosen, focus].into_iter().filter_map(|row| self.pairs.get(row?)) {
            for (x, y) in [corner(first, second), corner(second, first)] {
                let (right, bottom) = (x + cell - gap, y + cell - gap);
                scene.line(&[(x, y), (right, y), (right, bottom), (x, bottom), (x, y), (right, y)], Tone::Ink, 2.0);
            }
        }
        self.draw_legend(&mut scene);
        scene
    }

    fn is_wide(&self) -> bool {
        true
    }
}

impl Heat {
    fn draw_legend(&self, scene: &mut Scene) {
        const STEPS: i32 = 10;
        let (middle, y, step) = (scene.width / 2.0, scene.height - 32.0, 5.0);
        for index in -STEPS..=STEPS {
            let x = middle + step * f64::from(index);
            let tone = Tone::Diverging(f64::from(index) / f64::from(STEPS));
            scene.block((x - step / 2.0, y - 5.0), (x + step / 2.0, y + 5.0), tone);
        }
        let reach = step * f64::from(STEPS) + 9.0;
        scene.text("−1: opposite", (middle - reach, y), Anchor::End, Tone::Muted);
        scene.text("1: the same", (middle + reach, y), Anchor::Start, Tone::Muted);
        scene.text(self.legend, (middle, y + 20.0), Anchor::Middle, Tone::Muted);
    }
}
