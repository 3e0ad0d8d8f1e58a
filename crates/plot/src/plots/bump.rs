//! Places in several rankings, joined model by model. A row is a model.
//!
//! The top places are a line each. Lower ones are squeezed into a shaded lane, so that a long fall still shows.

use super::{Badge, Draw};
use crate::Tone;
use crate::scene::{Anchor, LINE, Point, Scene, shorten, spread, text_width};

const ROW: f64 = 26.0;
const RADIUS: f64 = 9.5;
const LANE: f64 = 76.0;

/// Where a model is in one ranking.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Seat {
    /// From 0. Tied models have one each, so that none hides another.
    pub position: usize,
    pub place: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Bump {
    pub columns: Vec<String>,
    /// Each with a seat, or none, in every column.
    pub threads: Vec<(Badge, Vec<Option<Seat>>)>,
    /// With two columns, the positions in each of models that have no row. They are drawn faintly.
    pub crowd: Vec<[usize; 2]>,
    /// How many positions have a line each.
    pub depth: usize,
    /// How many there are in all.
    pub positions: usize,
}

struct Grid {
    left: f64,
    step: f64,
    top: f64,
    lane: f64,
}

impl Draw for Bump {
    fn scene(&self, width: f64, focus: Option<usize>) -> Scene {
        // With only a before and an after, there is room for names on both sides.
        let sides = if self.columns.len() == 2 { 2 } else { 1 };
        let longest = self.threads.iter().map(|(badge, _)| 1.06 * text_width(&badge.name)).fold(40.0, f64::max);
        let names =
            longest.min(if sides == 2 { (width / 2.0 - 56.0).min(width * 0.35) } else { (width * 0.27).min(230.0) });
        let left = names + RADIUS + 8.0;
        let right = width - if sides == 2 { left } else { ((width - left) / 17.0).max(RADIUS + 3.0) };
        let step = (right - left) / (self.columns.len().max(2) - 1) as f64;
        let widest = self.columns.iter().map(|column| text_width(column)).fold(0.0, f64::max);
        let turned = sides == 1 && widest > step - 4.0;
        let top = if turned { widest + 8.0 } else { 24.0 };
        let grid = Grid { left, step, top, lane: top + ROW * self.depth.min(self.positions) as f64 };

        let has_lane = self.positions > self.depth;
        let mut scene = Scene::new(width, grid.lane + if has_lane { LANE + 22.0 } else { 4.0 });
        if has_lane {
            let (from, to, bottom) = (left - RADIUS - 3.0, right + RADIUS + 3.0, grid.lane + LANE);
            if self.crowd.is_empty() {
                scene.band(vec![(from, grid.lane), (to, grid.lane), (to, bottom), (from, bottom)], Tone::Neutral);
            }
            let caption = format!("The other {}, squeezed", self.positions - self.depth);
            scene.text(caption, (left.midpoint(right), bottom + 12.0), Anchor::Middle, Tone::Muted).small = true;
        }
        for (column, heading) in self.columns.iter().enumerate() {
            let x = left + step * column as f64;
            let (at, anchor) = match (turned, sides, column) {
                (true, ..) => ((x, top - 4.0), Anchor::Start),
                (_, 2, 0) => ((x + RADIUS, 9.0), Anchor::End),
                (_, 2, _) => ((x - RADIUS, 9.0), Anchor::Start),
                _ => ((x.min(width - text_width(heading) / 2.0), 9.0), Anchor::Middle),
            };
            scene.text(heading, at, anchor, Tone::Ink).turned = turned;
        }

        for positions in &self.crowd {
            let ends = [0, 1].map(|column| self.point(&grid, column, Seat { position: positions[column], place: 0 }));
            scene.line(&ends, Tone::Rule, 1.0);
        }
        let badge = |row: usize| self.threads[row].0.focused(focus == Some(row));
        let mut rows: Vec<_> = (0..self.threads.len()).rev().collect();
        rows.sort_by_key(|&row| (focus == Some(row), badge(row).stands_out()));
        rows.iter().for_each(|&row| self.draw_thread(&mut scene, &grid, row, &badge(row)));
        self.draw_seats(&mut scene, &grid, &rows, &badge);
        for (column, anchor, offset) in
            [(0, Anchor::End, -RADIUS - 6.0), (1, Anchor::Start, RADIUS + 6.0)].into_iter().take(sides)
        {
            for (row, (x, y)) in self.named(&grid, column, sides) {
                let badge = badge(row);
                let name = shorten(&badge.name, if badge.bold { names / 1.05 } else { names });
                scene.text(name, (x + offset, y), anchor, badge.text_tone()).bold = badge.bold;
                scene.spot((x + 5.0 * offset, y), row);
            }
        }
        scene
    }

    fn is_wide(&self) -> bool {
        true
    }
}

impl Bump {
    fn point(&self, grid: &Grid, column: usize, seat: Seat) -> Point {
        let x = grid.left + grid.step * column as f64;
        let Some(below) = seat.position.checked_sub(self.depth) else {
            return (x, grid.top + ROW * (seat.position as f64 + 0.5));
        };
        let share = below as f64 / (self.positions - self.depth) as f64;
        (x, grid.lane + 13.0 + (LANE - 26.0) * share)
    }

    fn draw_thread(&self, scene: &mut Scene, grid: &Grid, row: usize, badge: &Badge) {
        let width = if badge.bold {
            3.5
        } else if badge.stands_out() {
            2.5
        } else {
            1.0
        };
        for (column, seats) in self.threads[row].1.windows(2).enumerate() {
            let [Some(from), Some(to)] = *seats else { continue };
            let (from, to) = (self.point(grid, column, from), self.point(grid, column + 1, to));
            let along = |t: f64| (from.0 + (to.0 - from.0) * t, from.1 + (to.1 - from.1) * t * t * (3.0 - 2.0 * t));
            let curve: Vec<_> = (0..=8).map(|eighth| along(f64::from(eighth) / 8.0)).collect();
            scene.line(&curve, badge.tone, width);
        }
    }

    /// `rows` end with the most important, which keeps its number where seats in the lane overlap.
    fn draw_seats(&self, scene: &mut Scene, grid: &Grid, rows: &[usize], badge: &impl Fn(usize) -> Badge) {
        for column in 0..self.columns.len() {
            let seated = rows.iter().filter_map(|&row| Some((row, self.threads[row].1[column]?)));
            let seated: Vec<_> = seated.map(|(row, seat)| (row, seat, self.point(grid, column, seat))).collect();
            for (index, &(row, seat, at)) in seated.iter().enumerate() {
                let badge = badge(row);
                let covered = || seated[index + 1..].iter().any(|(_, _, other)| (other.1 - at.1).abs() < LINE);
                scene.spot(at, row);
                if seat.position >= self.depth && (!badge.stands_out() || covered()) {
                    scene.dot(at, 3.0, badge.tone);
                    continue;
                }
                scene.dot(
                    at,
                    if seat.place > 99 { RADIUS + 3.0 } else { RADIUS },
                    if badge.stands_out() { badge.tone } else { Tone::Rule },
                );
                let tone = if badge.stands_out() { Tone::Paper } else { Tone::Ink };
                let number = scene.text(seat.place.to_string(), (at.0, at.1 + 0.5), Anchor::Middle, tone);
                (number.small, number.bold) = (true, badge.stands_out());
            }
        }
    }

    /// The rows that are named beside `column`, and where. In the lane, only those that stand out.
    fn named(&self, grid: &Grid, column: usize, sides: usize) -> Vec<(usize, Point)> {
        let lowest = Seat { position: self.positions.saturating_sub(1), place: 0 };
        let seat = |row: usize| self.threads[row].1[column].or((sides == 1).then_some(lowest));
        let mut seats: Vec<_> = (0..self.threads.len()).filter_map(|row| Some((row, seat(row)?))).collect();
        seats.retain(|&(row, seat)| seat.position < self.depth || self.threads[row].0.stands_out());
        seats.sort_by_key(|(_, seat)| seat.position);
        let points: Vec<_> = seats.iter().map(|&(_, seat)| self.point(grid, column, seat)).collect();
        let heights = spread(&points.iter().map(|at| at.1).collect::<Vec<_>>(), grid.top, grid.lane + LANE + 12.0);
        seats.iter().zip(points).zip(heights).map(|((&(row, _), (x, _)), y)| (row, (x, y))).collect()
    }
}
