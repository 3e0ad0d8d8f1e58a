//! Named rows against named columns, each cell coloured and numbered in per cent. A row of the table is a cell.

use goodhart_words::signed;

use super::Draw;
use crate::Tone;
use crate::scene::{Anchor, Scene, shorten, text_width};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cell {
    /// From -1 to 1. Nothing while it is still to come.
    pub share: Option<f64>,
    /// A second share, set small beneath the first.
    pub beside: Option<f64>,
    pub outlined: bool,
    /// Written in place of the share.
    pub count: Option<u32>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    /// What the rows stand for, and their names.
    pub rows: (&'static str, Vec<String>),
    pub columns: (&'static str, Vec<String>),
    /// A row after another.
    pub cells: Vec<Cell>,
}

impl Draw for Grid {
    fn scene(&self, width: f64, focus: Option<usize>) -> Scene {
        let ((row_title, rows), (column_title, columns)) = (&self.rows, &self.columns);
        let widest = |names: &[String]| names.iter().map(|name| text_width(name)).fold(0.0, f64::max);
        let small = width < 480.0;
        let shrunk = if small { 0.85 } else { 1.0 };
        let names = (shrunk * widest(rows)).min(width * 0.25);
        let left = names + 24.0;
        let across = (width - left - 2.0) / columns.len().max(1) as f64;
        let turned = widest(columns) > across - 4.0;
        let (top, down) = (
            26.0 + if turned { shrunk * widest(columns) } else { 16.0 },
            if self.cells.iter().any(|cell| cell.beside.is_some()) { 36.0 } else { across.min(36.0) },
        );
        let side = down * rows.len() as f64;
        let mut scene = Scene::new(width, top + side.max(text_width(row_title)) + 4.0);

        scene.text(*column_title, (left.midpoint(width), 8.0), Anchor::Middle, Tone::Muted);
        let middle = top + side.max(text_width(row_title)) / 2.0;
        scene.text(*row_title, (8.0, middle), Anchor::Middle, Tone::Muted).turned = true;
        for (index, name) in rows.iter().enumerate() {
            let at = (left - 6.0, top + down * (index as f64 + 0.5));
            scene.text(shorten(name, names / shrunk + 0.5), at, Anchor::End, Tone::Ink).small = small;
        }
        for (index, name) in columns.iter().enumerate() {
            let (anchor, lift) = if turned { (Anchor::Start, 6.0) } else { (Anchor::Middle, 12.0) };
            let label = scene.text(name, (left + across * (index as f64 + 0.5), top - lift), anchor, Tone::Ink);
            (label.turned, label.small) = (turned, small);
        }

        let corners = |index: usize| {
            let (x, y) = (left + across * (index % columns.len()) as f64, top + down * (index / columns.len()) as f64);
            let gap = if across < 30.0 { 0.0 } else { 2.0 };
            (x, y, x + across - gap, y + down - gap)
        };
        for (index, Cell { share, beside, outlined, count }) in self.cells.iter().enumerate() {
            let (x, y, right, bottom) = corners(index);
            let middle = (x.midpoint(right), y.midpoint(bottom));
            scene.spot(middle, index);
            // The first series' colour is that of a score on seen questions.
            scene.block((x, y), (right, bottom), share.map_or(Tone::Rule, |share| Tone::Diverging(-share)));
            if let Some(share) = share {
                let tone = if share.abs() > 0.62 { Tone::Paper } else { Tone::Ink };
                let lift = if beside.is_some() { 7.0 } else { 0.0 };
                let text = count.map_or_else(|| signed(100.0 * share, 0), |count| count.to_string());
                let label = scene.text(text, (middle.0, middle.1 - lift), Anchor::Middle, tone);
                (label.small, label.bold) = (across < 30.0, beside.is_some());
                if let Some(beside) = beside {
                    scene.text(signed(100.0 * beside, 0), (middle.0, middle.1 + 8.0), Anchor::Middle, tone).small =
                        true;
                }
            }
            let (tone, stroke) = if *outlined || focus == Some(index) { (Tone::Ink, 2.0) } else { (Tone::Rule, 1.0) };
            scene.line(&[(x, y), (right, y), (right, bottom), (x, bottom), (x, y), (right, y)], tone, stroke);
        }
        scene
    }

    fn is_wide(&self) -> bool {
        true
    }
}
