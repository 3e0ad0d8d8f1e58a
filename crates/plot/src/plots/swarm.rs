//! Dots along one axis, in named lanes. A row has a dot in each lane.

use super::Draw;
use crate::frame::{Axis, draw_across};
use crate::scene::{Anchor, Scene};
use crate::{SERIES, Tone};

const LANE: f64 = 62.0;
const NAME: f64 = 20.0;
const MARGIN: f64 = 14.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Swarm {
    pub axis: Axis,
    pub lanes: Vec<(&'static str, Vec<Option<f64>>)>,
}

impl Draw for Swarm {
    fn scene(&self, width: f64, focus: Option<usize>) -> Scene {
        let bottom = LANE * self.lanes.len() as f64;
        let mut scene = Scene::new(width, bottom + 42.0);
        draw_across(&mut scene, &self.axis, [MARGIN, width - MARGIN], [0.0, bottom]);
        for (lane, (name, values)) in self.lanes.iter().enumerate() {
            let (top, tone) = (LANE * lane as f64, Tone::Series(lane % SERIES));
            scene.text(*name, (MARGIN + 4.0, top + 9.0), Anchor::Start, tone).bold = true;
            // Steps of the golden ratio spread equal values evenly, however many there are.
            let place = |row: usize| {
                let x = MARGIN + self.axis.share((*values.get(row)?)?) * (width - 2.0 * MARGIN);
                Some((x, top + NAME + 4.0 + (LANE - NAME - 14.0) * (0.5 + 0.618_034 * row as f64).fract()))
            };
            for (row, at) in (0..values.len()).filter_map(|row| Some((row, place(row)?))) {
                scene.spot(at, row);
                scene.dot(at, 5.0, Tone::Paper);
                scene.dot(at, 4.0, tone);
            }
            if let Some(at) = focus.and_then(place) {
                scene.dot(at, 6.5, Tone::Ink);
            }
        }
        scene
    }
}
