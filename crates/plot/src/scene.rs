//! A chart laid out as plain shapes, in the design's pixels, and drawn from there on any plotters backend.
//!
//! Text is placed by anchors and its width is estimated, because plotters measures it badly on a canvas.

use goodhart_words::printable;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use serde::{Deserialize, Serialize};

use crate::{Look, Tone};

/// Across, then down.
pub type Point = (f64, f64);

const TYPE_SIZE: f64 = 13.0;
/// The height of a line of text.
pub const LINE: f64 = 15.0;

/// Which part of a text lies at its point.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub text: String,
    pub at: Point,
    pub tone: Tone,
    pub anchor: Anchor,
    pub bold: bool,
    pub small: bool,
    /// Reads from the bottom up.
    pub turned: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Mark {
    Line { points: Vec<Point>, tone: Tone, width: f64 },
    Band { outline: Vec<Point>, tone: Tone },
    Shape { outline: Vec<Point>, tone: Tone },
    Dot { at: Point, radius: f64, tone: Tone },
    Block { corners: [Point; 2], tone: Tone },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub width: f64,
    pub height: f64,
    marks: Vec<Mark>,
    /// Drawn over every mark.
    labels: Vec<Label>,
    /// Where each row of the chart's table is shown. A NaN coordinate matches anywhere along its axis.
    spots: Vec<(Point, usize)>,
}

impl Scene {
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// The row of the table that is shown nearest to a point.
    pub fn row_near(&self, (x, y): Point) -> Option<usize> {
        let square = |offset: f64| if offset.is_nan() { 0.0 } else { offset * offset };
        let distances = self.spots.iter().map(|&(at, row)| (square(at.0 - x) + square(at.1 - y), row));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, row)| row)
    }

    /// The backend pixels that it needs.
    pub fn size(&self, look: &Look) -> (u32, u32) {
        ((self.width * look.scale).round() as u32, (self.height * look.scale).round() as u32)
    }

    pub fn draw<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        look: &Look,
    ) -> Result<(), DrawingAreaErrorKind<B::ErrorType>> {
        let pixels = |length: f64| (length * look.scale).round() as i32;
        let place = |&(x, y): &Point| (pixels(x), pixels(y));
        let path = |points: &[Point]| points.iter().map(place).collect::<Vec<_>>();
        area.fill(&look.paper)?;
        for mark in &self.marks {
            match mark {
                Mark::Line { points, tone, width } => {
                    let stroke = look.resolve(*tone).stroke_width(pixels(*width).max(1).unsigned_abs());
                    area.draw(&PathElement::new(path(points), stroke))
                }
                Mark::Band { outline, tone } => area.draw(&Polygon::new(path(outline), look.resolve(*tone).mix(0.14))),
                Mark::Shape { outline, tone } => area.draw(&Polygon::new(path(outline), look.resolve(*tone).mix(1.0))),
                Mark::Dot { at, radius, tone } => {
                    area.draw(&Circle::new(place(at), pixels(*radius), look.resolve(*tone).filled()))
                }
                Mark::Block { corners, tone } => {
                    area.draw(&Rectangle::new(corners.each_ref().map(place), look.resolve(*tone).filled()))
                }
            }?;
        }
        for label in &self.labels {
            let size = look.scale * look.type_scale * if label.small { 11.0 } else { TYPE_SIZE };
            let font = FontDesc::new(
                look.font.as_str().into(),
                size,
                if label.bold { FontStyle::Bold } else { FontStyle::Normal },
            );
            let font = font.transform(if label.turned { FontTransform::Rotate270 } else { FontTransform::None });
            let along = match label.anchor {
                Anchor::Start => HPos::Left,
                Anchor::Middle => HPos::Center,
                Anchor::End => HPos::Right,
            };
            let style = font.color(&look.resolve(label.tone)).pos(Pos::new(along, VPos::Center));
            area.draw_text(&printable(&label.text), &style, place(&label.at))?;
        }
        Ok(())
    }

    pub fn line(&mut self, points: &[Point], tone: Tone, width: f64) {
        self.marks.push(Mark::Line { points: points.into(), tone, width });
    }

    /// A faint filled shape.
    pub fn band(&mut self, outline: Vec<Point>, tone: Tone) {
        self.marks.push(Mark::Band { outline, tone });
    }

    pub fn shape(&mut self, outline: Vec<Point>, tone: Tone) {
        self.marks.push(Mark::Shape { outline, tone });
    }

    pub fn dot(&mut self, at: Point, radius: f64, tone: Tone) {
        self.marks.push(Mark::Dot { at, radius, tone });
    }

    pub fn block(&mut self, from: Point, to: Point, tone: Tone) {
        self.marks.push(Mark::Block { corners: [from, to], tone });
    }

    /// Plain and level. Change the label that is returned for anything else.
    pub fn text(&mut self, text: impl Into<String>, at: Point, anchor: Anchor, tone: Tone) -> &mut Label {
        self.labels.push_mut(Label { text: text.into(), at, tone, anchor, bold: false, small: false, turned: false })
    }

    /// Draws another scene with its corner at a point.
    pub fn paste(&mut self, mut other: Self, (across, down): Point) {
        let marks = other.marks.iter_mut().flat_map(|mark| match mark {
            Mark::Line { points, .. } | Mark::Band { outline: points, .. } | Mark::Shape { outline: points, .. } => {
                &mut points[..]
            }
            Mark::Dot { at, .. } => std::slice::from_mut(at),
            Mark::Block { corners, .. } => corners,
        });
        for at in marks.chain(other.labels.iter_mut().map(|label| &mut label.at)) {
            *at = (at.0 + across, at.1 + down);
        }
        self.marks.append(&mut other.marks);
        self.labels.append(&mut other.labels);
    }

    pub fn spot(&mut self, at: Point, row: usize) {
        self.spots.push((at, row));
    }
}

/// A little on the generous side.
pub fn text_width(text: &str) -> f64 {
    let ems = |c: char| match c {
        ' ' | 'i' | 'l' | 'j' | 't' | 'f' | 'r' | 'I' | '.' | ',' | ':' | '(' | ')' | '-' | '/' => 0.31,
        'm' | 'w' | 'M' | 'W' | '%' | '…' => 0.86,
        'A'..='Z' => 0.66,
        '\u{2e80}'.. => 1.0,
        _ => 0.54,
    };
    TYPE_SIZE * text.chars().map(ems).sum::<f64>()
}

/// Lines of at most `width`, broken between words, and within a word only if it is wider than that.
pub fn wrap(text: &str, width: f64) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| text_width(line) + text_width(" ") + text_width(word) <= width) {
            Some(line) => line.push(' '),
            None => lines.push(String::new()),
        }
        for letter in word.chars() {
            match lines.last_mut().filter(|line| text_width(&format!("{line}{letter}")) <= width) {
                Some(line) => line.push(letter),
                None => lines.push(letter.into()),
            }
        }
    }
    lines
}

/// Drops the owner from `owner/model`, and then cuts the middle out, since model names often differ only at their ends.
pub fn shorten(text: &str, width: f64) -> String {
    if text_width(text) <= width {
        return text.into();
    }
    if let Some((_, model)) =
        text.split_once('/').filter(|(owner, model)| !owner.contains(' ') && !model.contains([' ', '/']))
    {
        return shorten(model, width);
    }
    let letters: Vec<_> = text.chars().collect();
    let keeping = |kept: usize| -> String {
        letters[..kept - kept * 2 / 5].iter().chain(&['…']).chain(&letters[letters.len() - kept * 2 / 5..]).collect()
    };
    (0..letters.len().min(80)).rev().map(keeping).find(|short| text_width(short) <= width).unwrap_or_default()
}

/// Moves heights, given from the top down, until they are a line apart and between `top` and `bottom`.
pub fn spread(heights: &[f64], top: f64, bottom: f64) -> Vec<f64> {
    let mut highest = top;
    let place = |(below, &height): (usize, &f64)| {
        let height = height.min(bottom - LINE * below as f64).max(highest);
        highest = height + LINE;
        height
    };
    (0..heights.len()).rev().zip(heights).map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_labels_move_apart_and_stay_inside() {
        assert_eq!(spread(&[10.0, 50.0, 90.0], 0.0, 100.0), [10.0, 50.0, 90.0]);
        assert_eq!(spread(&[104.0, 105.0, 105.0], 0.0, 100.0), [70.0, 85.0, 100.0]);
        assert_eq!(spread(&[0.0, 1.0, 2.0], 0.0, 100.0), [0.0, 15.0, 30.0]);
    }

    #[test]
    fn a_long_name_keeps_both_ends() {
        assert_eq!(shorten("GPT-4o", 100.0), "GPT-4o");
        assert_eq!(shorten("Claude 3.5 Sonnet (20241022)", 120.0), "Claude 3.5 …41022)");
        assert_eq!(["an-owner/Yi-34B", "a/b"].map(|name| shorten(name, 60.0)), ["Yi-34B", "a/b"]);
        assert_eq!(shorten("通义千问二点五", 40.0), "通义…");
    }
}
