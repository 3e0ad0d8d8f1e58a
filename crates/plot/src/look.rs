//! The colours, type and pixel density that a chart is drawn with.

use plotters::prelude::*;
use serde::{Deserialize, Serialize};

/// How many things can each have a colour of their own.
pub const SERIES: usize = 6;

/// A colour by its job. The [`Look`] says what it is.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    Paper,
    Ink,
    Muted,
    /// Marks that are only the background to others.
    Neutral,
    Rule,
    /// Below [`SERIES`].
    Series(usize),
    /// From -1, the first series, through the paper to 1, the second.
    Diverging(f64),
}

/// The page fills this in from its style sheet, so that there is one palette.
#[derive(Debug, Clone, PartialEq)]
pub struct Look {
    /// Backend pixels for each pixel of the design: the screen's density times any enlargement of its type.
    pub scale: f64,
    /// Makes up for a font or a backend that sets type larger or smaller than the layout expects.
    pub type_scale: f64,
    /// A CSS font family.
    pub font: String,
    pub paper: RGBColor,
    pub ink: RGBColor,
    pub muted: RGBColor,
    pub neutral: RGBColor,
    pub rule: RGBColor,
    pub series: [RGBColor; SERIES],
}

impl Look {
    /// For a figure that leaves the site: white paper whatever the theme, and a font that everyone has.
    pub fn print(scale: f64) -> Self {
        let rgb = |colour: u32| {
            let [_, red, green, blue] = colour.to_be_bytes();
            RGBColor(red, green, blue)
        };
        Self {
            scale,
            // Those fonts are wider than the site's.
            type_scale: 0.93,
            font: "Helvetica, Arial, sans-serif".into(),
            paper: WHITE,
            ink: BLACK,
            muted: rgb(0x444444),
            neutral: rgb(0xaaaaaa),
            rule: rgb(0xdddddd),
            series: [0xb84a00, 0x0a5fa8, 0x00755a, 0xa23b82, 0x7d6500, 0x5b4bc4].map(rgb),
        }
    }

    /// Reads `#rrggbb`.
    pub fn colour(text: &str) -> Option<RGBColor> {
        let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6)?;
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(RGBColor(red, green, blue))
    }

    pub fn resolve(&self, tone: Tone) -> RGBColor {
        match tone {
            Tone::Paper => self.paper,
            Tone::Ink => self.ink,
            Tone::Muted => self.muted,
            Tone::Neutral => self.neutral,
            Tone::Rule => self.rule,
            Tone::Series(index) => self.series[index % SERIES],
            Tone::Diverging(value) => {
                let (from, to) = (self.paper, self.series[usize::from(value > 0.0)]);
                let mix = |a: u8, b: u8| (f64::from(a) + value.abs() * (f64::from(b) - f64::from(a))).round() as u8;
                RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
            }
        }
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

    #[test]
    fn the_diverging_scale_runs_through_the_paper() {
        let look = Look::print(1.0);
        let colours = [-1.0, 0.0, 1.0].map(|value| look.resolve(Tone::Diverging(value)));
        assert_eq!(colours, [look.series[0], look.paper, look.series[1]]);
    }
}
