//! A shape for each series, so that colour is not all that tells them apart.

use std::f64::consts::TAU;

use crate::Tone;
use crate::scene::{Point, Scene};

/// How many symbols a line carries.
const ON_A_LINE: usize = 3;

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

    /// Each of the chart's `series` starts a little further along, so that lines which coincide show all their symbols.
    pub fn strew(self, scene: &mut Scene, line: &[Point], series: usize, tone: Tone) {
        let start = (self.0 as f64 + 0.5) / series as f64;
        for at in (0..ON_A_LINE).filter_map(|place| along(line, (place as f64 + start) / ON_A_LINE as f64)) {
            self.draw(scene, at, 4.0, tone);
        }
    }
}

/// The point at a share of a line's length. Nothing if it has none.
fn along(line: &[Point], share: f64) -> Option<Point> {
    let legs = || line.iter().zip(line.iter().skip(1)).map(|(a, b)| (a, b, (b.0 - a.0).hypot(b.1 - a.1)));
    let mut left = share * legs().map(|leg| leg.2).sum::<f64>();
    legs().find_map(|(a, b, length)| {
        let part = left / length;
        left -= length;
        (part <= 1.0).then_some((a.0 + part * (b.0 - a.0), a.1 + part * (b.1 - a.1)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_found_by_length_and_not_by_corner() {
        let line = [(0.0, 0.0), (0.0, 0.0), (0.0, 10.0), (30.0, 10.0)];
        assert_eq!([0.125, 0.625].map(|share| along(&line, share)), [Some((0.0, 5.0)), Some((15.0, 10.0))]);
        assert_eq!([along(&line[..2], 0.5), along(&[], 0.5)], [None; 2]);
    }

    #[test]
    fn eight_series_have_eight_shapes() {
        let outlines: Vec<_> = (0..8).map(|place| Symbol(place).outline((0.0, 0.0), 4.0)).collect();
        assert!((0..8).all(|place| !outlines[..place].contains(&outlines[place])));
    }
}
