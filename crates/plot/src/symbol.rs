//! A shape for each series, so that colour is not all that tells them apart.

use std::f64::consts::TAU;

use crate::Tone;
use crate::scene::{Point, Scene};

/// A line with more points than this would be hidden by their markers.
const MOST_MARKED: usize = 40;

/// By a series' place among those of its chart. After eight they repeat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symbol(pub usize);

impl Symbol {
    /// Its outline, with about the area of a disc of this radius.
    fn outline(self, (x, y): Point, radius: f64) -> Vec<Point> {
        // Corners, the turn to the first, and the reach of every other corner and of those between.
        let (corners, turn, reach) = [
            (16, 0.0, [1.0, 1.0]),
            (4, 0.125, [1.3, 1.3]),
            (3, 0.0, [1.5, 1.5]),
            (4, 0.0, [1.5, 1.1]),
            (3, 0.5, [1.5, 1.5]),
            (8, 0.125, [1.7, 0.55]),
            (10, 0.0, [1.6, 0.7]),
            (8, 0.0, [1.7, 0.55]),
        ][self.0 % 8];
        let corner = |corner: usize| {
            let (sine, cosine) = (TAU * (turn + corner as f64 / corners as f64)).sin_cos();
            (x + radius * reach[corner % 2] * sine, y - radius * reach[corner % 2] * cosine)
        };
        (0..corners).map(corner).collect()
    }

    pub fn draw(self, scene: &mut Scene, at: Point, radius: f64, tone: Tone) {
        match self.0 % 8 {
            0 => scene.dot(at, radius, tone),
            _ => scene.shape(self.outline(at, radius), tone),
        }
    }

    /// A marker is a measurement: there is one at each point of a line, or at only the last of a great many.
    pub fn mark(self, scene: &mut Scene, line: &[Point], tone: Tone) {
        let radius = if line.len() > MOST_MARKED / 2 { 2.5 } else { 3.5 };
        let unmarked = if line.len() > MOST_MARKED { line.len() - 1 } else { 0 };
        line[unmarked..].iter().for_each(|&at| self.draw(scene, at, radius, tone));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_stand_at_the_points_and_nowhere_between() {
        let line = [(0.0, 0.0), (1.0, 10.0), (30.0, 10.0)];
        let (mut marked, mut expected) = (Scene::default(), Scene::default());
        Symbol(0).mark(&mut marked, &line, Tone::Ink);
        line.into_iter().for_each(|at| expected.dot(at, 3.5, Tone::Ink));
        assert_eq!(marked, expected);
    }

    #[test]
    fn eight_series_have_eight_shapes() {
        let outlines: Vec<_> = (0..8).map(|place| Symbol(place).outline((0.0, 0.0), 4.0)).collect();
        assert!((0..8).all(|place| !outlines[..place].contains(&outlines[place])));
    }
}
