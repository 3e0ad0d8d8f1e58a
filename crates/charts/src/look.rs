//! The colours, type and pixel density that a chart is drawn with.

use goodhart_benchmark::PerSplit;
use plotters::prelude::*;

/// The page fills this in from its style sheet, so that there is one palette.
#[derive(Debug, Clone, PartialEq)]
pub struct Look {
    /// Backend pixels for each pixel of the design: the screen's density times any enlargement of its type.
    pub scale: f64,
    /// A CSS font family.
    pub font: String,
    /// The background.
    pub paper: RGBColor,
    /// Lines with no colour of their own.
    pub ink: RGBColor,
    /// Axes and their labels.
    pub muted: RGBColor,
    /// Grid lines.
    pub rule: RGBColor,
    /// The colour of each split.
    pub splits: PerSplit<RGBColor>,
}

impl Look {
    /// Reads `#rrggbb`.
    pub fn colour(text: &str) -> Option<RGBColor> {
        let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6)?;
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(RGBColor(red, green, blue))
    }

    pub(crate) fn pixels(&self, length: f64) -> i32 {
        (length * self.scale).round() as i32
    }

    pub(crate) fn stroke(&self, colour: RGBColor, width: f64) -> ShapeStyle {
        colour.stroke_width(self.pixels(width).max(1).unsigned_abs())
    }

    pub(crate) fn text(&self, colour: RGBColor) -> TextStyle<'_> {
        (self.font.as_str(), 13.0 * self.scale).into_font().color(&colour)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_six_digit_colours_are_read() {
        assert_eq!(Look::colour(" #0a66B0"), Some(RGBColor(10, 102, 176)));
        assert_eq!(["#fff", "red", "#gggggg"].map(Look::colour), [None; 3]);
    }
}
