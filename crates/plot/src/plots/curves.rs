//! Curves that each have their own points, with a key beneath. A row is a point, a curve after another.

use goodhart_words::number;

use super::{Badge, Draw, Plot};
use crate::frame::{Axis, Frame};
use crate::scene::{Anchor, LINE, Point, Scene, shorten};
use crate::symbol::Symbol;
use crate::{Chart, Table};

#[derive(Debug, Clone, PartialEq)]
pub struct Curves {
    pub x: Axis,
    pub y: Axis,
    pub curves: Vec<(Badge, Vec<Point>)>,
    /// Whether a curve's points are joined by a line. Otherwise they are dots, and only the neutral ones lines.
    pub joined: bool,
}

impl Curves {
    /// With a row of the table for each point.
    pub fn chart(self, title: &str, summary: &str) -> Chart {
        let rows = self
            .curves
            .iter()
            .flat_map(|(badge, points)| points.iter().map(|&(x, y)| vec![badge.name.clone(), number(x), number(y)]));
        let table = Table::new(["Which", &self.x.title, &self.y.title]).with_rows(rows);
        Chart { title: title.into(), summary: summary.into(), table, picks: Vec::new(), plot: Plot::new(self) }
    }
}

impl Draw for Curves {
    fn scene(&self, width: f64, focus: Option<usize>) -> Scene {
        let mut scene = Scene::new(width, (width * 0.65).clamp(240.0, 330.0));
        let frame = Frame::draw(&mut scene, &self.x, &self.y, 14.0);
        let coloured = self.curves.iter().filter(|(badge, _)| badge.stands_out()).count();
        let (mut row, mut symbols) = (0, (0..coloured).map(Symbol));
        for (badge, points) in &self.curves {
            let (points, joined): (Vec<_>, _) =
                (points.iter().map(|&(x, y)| frame.at(x, y)).collect(), self.joined || !badge.stands_out());
            let (key, stroke) = (scene.height + LINE / 2.0 + 4.0, if badge.bold { 3.5 } else { 1.5 });
            let symbol = badge.stands_out().then(|| symbols.next()).flatten().filter(|_| !joined || coloured > 1);
            if joined {
                scene.line(&points, badge.tone, stroke);
                scene.line(&[(frame.left, key), (frame.left + 18.0, key)], badge.tone, stroke);
                symbol.inspect(|symbol| symbol.mark(&mut scene, &points, badge.tone));
            }
            symbol.inspect(|symbol| symbol.draw(&mut scene, (frame.left + 9.0, key), 4.5, badge.tone));
            let name = shorten(&badge.name, width - frame.left - 26.0);
            scene.text(name, (frame.left + 26.0, key), Anchor::Start, badge.text_tone());
            scene.height += LINE + 4.0;
            for point in points {
                scene.spot(point, row);
                if !joined || focus == Some(row) {
                    let radius = if focus == Some(row) || badge.bold { 6.5 } else { 4.5 };
                    symbol.unwrap_or(Symbol(0)).draw(&mut scene, point, radius, badge.tone);
                }
                row += 1;
            }
        }
        scene
    }
}
