//! Level bars or ranges, one above another. A row is a bar.

use super::{Badge, Draw};
use crate::Tone;
use crate::frame::{Axis, draw_across};
use crate::scene::{Anchor, Scene, shorten, text_width};

const ROW: f64 = 22.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Bar {
    pub badge: Badge,
    pub from: f64,
    pub to: f64,
    /// With a dot, the bar is drawn thin, as the range around it.
    pub dot: Option<f64>,
    /// Written at its end.
    pub note: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Bars {
    pub axis: Axis,
    pub bars: Vec<Bar>,
}

impl Draw for Bars {
    fn scene(&self, width: f64, focus: Option<usize>) -> Scene {
        let widest =
            |text: fn(&Bar) -> &str| self.bars.iter().map(|bar| 1.06 * text_width(text(bar))).fold(0.0, f64::max);
        let names = widest(|bar| &bar.badge.name).min(width * 0.42);
        let (left, right) = (names + 10.0, width - widest(|bar| &bar.note) - 12.0);
        let bottom = ROW * self.bars.len() as f64 + 4.0;
        let mut scene = Scene::new(width, bottom + 42.0);
        draw_across(&mut scene, &self.axis, [left, right], [0.0, bottom]);
        let x = |value: f64| left + self.axis.share(value) * (right - left);

        for (row, bar) in self.bars.iter().enumerate() {
            let (badge, y) = (bar.badge.focused(focus == Some(row)), ROW * (row as f64 + 0.5));
            let half = if bar.dot.is_some() { 2.0 } else { 6.5 };
            scene.spot((f64::NAN, y), row);
            scene.block((x(bar.from), y - half), (x(bar.to).max(x(bar.from) + 1.0), y + half), badge.tone);
            if let Some(dot) = bar.dot {
                scene.dot((x(dot), y), 5.0, badge.text_tone());
            }
            let name = shorten(&badge.name, if badge.bold { names / 1.05 } else { names });
            scene.text(name, (names, y), Anchor::End, badge.text_tone()).bold = badge.bold;
            scene.text(&bar.note, (x(bar.to.max(bar.dot.unwrap_or(bar.to))) + 9.0, y), Anchor::Start, Tone::Muted);
        }
        scene
    }
}
