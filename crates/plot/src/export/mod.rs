//! Charts and tables as files. In each, a name stays text, whatever is in it.

mod latex;
mod numeric;
mod table;

use plotters::prelude::*;

use crate::{Look, Scene};

pub use table::{markdown, table};

/// An SVG has whole-numbered coordinates here, so it is drawn large and shown small.
const DETAIL: f64 = 4.0;
/// The SVG backend takes a font's size for its height, and divides by this.
const HEIGHT_PER_EM: f64 = 1.24;

/// On white, with its text as text. The title is for screen readers.
pub fn svg(scene: &Scene, title: &str) -> String {
    let (mut look, mut drawing) = (Look::print(DETAIL), String::new());
    look.type_scale *= HEIGHT_PER_EM;
    let (width, height) = scene.size(&look);
    // Drawing into a string cannot fail.
    scene.draw(&SVGBackend::with_string(&mut drawing, (width, height)).into_drawing_area(), &look).ok();
    let shapes = drawing.split_once('>').map_or("</svg>", |(_, shapes)| shapes);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{:.0}\" height=\"{:.0}\" viewBox=\"0 0 \
         {width} {height}\">\n<title>{}</title>{shapes}",
        scene.width,
        scene.height,
        markup(title),
    )
}

/// Text for HTML or XML.
pub fn markup(text: &str) -> String {
    goodhart_words::printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
