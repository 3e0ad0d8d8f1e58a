//! Lines over shared steps, with bands for their intervals and labels at their ends. A row is a step.

use super::Draw;
use crate::Tone;
use crate::frame::{Axis, Frame};
use crate::scene::{Anchor, Scene, spread};
use crate::symbol::Symbol;

/// One line. It has a point for each step.
#[derive(Debug, Clone, PartialEq)]
pub struct Series {
    pub label: &'static str,
    pub tone: Tone,
    pub values: Vec<f64>,
    /// Empty if it has none.
    pub intervals: Vec<(f64, f64)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Lines {
    pub x: Axis,
    pub y: Axis,
    pub steps: Vec<f64>,
    pub series: Vec<Series>,
    /// Whether it is a page's main picture.
    pub tall: bool,
}

impl Draw for Lines {
    fn scene(&self, width: f64, focus: Option<usize>) -> Scene {
        let mut scene = Scene::new(width, if self.tall { (width * 0.55).clamp(240.0, 340.0) } else { 208.0 });
        let frame = Frame::draw(&mut scene, &self.x, &self.y, 96.0);
        let path =
            |values: &[f64]| -> Vec<_> { self.steps.iter().zip(values).map(|(&x, &y)| frame.at(x, y)).collect() };
        for (row, &step) in self.steps.iter().enumerate() {
            let x = frame.at(step, 0.0).0;
            scene.spot((x, f64::NAN), row);
            if focus == Some(row) {
                scene.line(&[(x, frame.top), (x, frame.bottom)], Tone::Muted, 1.0);
            }
        }
        let mut ends = Vec::new();
        for (symbol, series) in (0..).map(Symbol).zip(&self.series) {
            let (lows, highs): (Vec<_>, Vec<_>) = series.intervals.iter().copied().unzip();
            scene.band(path(&lows).into_iter().chain(path(&highs).into_iter().rev()).collect(), series.tone);
            let line = path(&series.values);
            scene.line(&line, series.tone, 2.0);
            symbol.mark(&mut scene, &line, series.tone);
            if let Some(&point) = focus.and_then(|focus| line.get(focus)) {
                symbol.draw(&mut scene, point, 5.0, series.tone);
            }
            ends.extend(line.last().map(|&end| (end, series)));
        }
        ends.sort_by(|(a, _), (b, _)| a.1.total_cmp(&b.1));
        let heights: Vec<_> = ends.iter().map(|&((_, y), _)| y).collect();
        for (((x, _), series), y) in ends.into_iter().zip(spread(&heights, frame.top, frame.bottom - 5.0)) {
            scene.text(series.label, (x + 10.0, y), Anchor::Start, series.tone);
        }
        scene
    }
}
