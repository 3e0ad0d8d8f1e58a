//! Lines over whole-numbered steps, with bands for their intervals and labels at their ends.
//!
//! Text is placed by anchors alone and never measured, because plotters measures it badly on a canvas.

use goodhart_benchmark::Split;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::{Look, Table};

/// One line. It has a point for each of the chart's steps.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Series {
    pub label: &'static str,
    /// Whose colour it takes, if anyone's.
    pub split: Option<Split>,
    pub values: Vec<f64>,
    /// Empty if it has none.
    pub intervals: Vec<(f64, f64)>,
}

/// A chart with its table and its summary. Row `i` of the table belongs to step `i`.
#[derive(Debug, Clone, PartialEq)]
pub struct LineChart {
    /// What it shows.
    pub title: &'static str,
    /// What it says, in a sentence.
    pub summary: String,
    /// Its numbers.
    pub table: Table,
    pub(crate) x_title: &'static str,
    pub(crate) y_title: &'static str,
    pub(crate) x_end: u32,
    pub(crate) y_end: f64,
    pub(crate) steps: Vec<u32>,
    pub(crate) series: Vec<Series>,
}

impl LineChart {
    /// Draws the chart with step `focus` marked, and returns each step's horizontal pixel.
    pub fn draw<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        look: &Look,
        focus: Option<usize>,
    ) -> Result<Vec<i32>, DrawingAreaErrorKind<B::ErrorType>> {
        area.fill(&look.paper)?;
        let mut chart = ChartBuilder::on(area)
            .margin_top(look.pixels(10.0))
            .margin_right(look.pixels(84.0))
            .x_label_area_size(look.pixels(40.0))
            .y_label_area_size(look.pixels(48.0))
            .build_cartesian_2d(0..self.x_end, 0.0..self.y_end)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .light_line_style(TRANSPARENT)
            .x_labels(6)
            .y_labels(6)
            .y_label_formatter(&|value| format!("{}", (value * 100.0).round() / 100.0))
            .bold_line_style(look.stroke(look.rule, 1.0))
            .axis_style(look.stroke(look.rule, 1.0))
            .set_all_tick_mark_size(look.pixels(4.0))
            .label_style(look.text(look.muted))
            .x_desc(self.x_title)
            .y_desc(self.y_title)
            .draw()?;

        let at = |step: u32, value: f64| chart.backend_coord(&(step, value));
        let path = |values: &[f64]| -> Vec<_> { self.steps.iter().zip(values).map(|(&x, &y)| at(x, y)).collect() };
        let colour = |series: &Series| series.split.map_or(look.ink, |split| look.splits[split]);

        if let Some(&step) = focus.and_then(|focus| self.steps.get(focus)) {
            area.draw(&PathElement::new([at(step, 0.0), at(step, self.y_end)], look.stroke(look.muted, 1.0)))?;
        }
        let mut labels = Vec::new();
        for series in &self.series {
            let (lows, highs): (Vec<_>, Vec<_>) = series.intervals.iter().copied().unzip();
            let band: Vec<_> = path(&lows).into_iter().chain(path(&highs).into_iter().rev()).collect();
            area.draw(&Polygon::new(band, colour(series).mix(0.14)))?;

            let line = path(&series.values);
            area.draw(&PathElement::new(line.clone(), look.stroke(colour(series), 2.0)))?;
            for &point in line.last().into_iter().chain(focus.and_then(|focus| line.get(focus))) {
                area.draw(&Circle::new(point, look.pixels(3.5), colour(series).filled()))?;
            }
            labels.extend(line.last().map(|&end| (end, series)));
        }

        // Labels stack upwards from the lowest line's end, so that none covers another.
        labels.sort_by_key(|&((_, y), _)| -y);
        let heights: Vec<_> = labels.iter().map(|&((_, y), _)| y).collect();
        let heights = spread(&heights, look.pixels(15.0), at(0, self.y_end).1, at(0, 0.0).1 - look.pixels(5.0));
        for (((x, _), series), y) in labels.into_iter().zip(heights) {
            let style = look.text(colour(series)).pos(Pos::new(HPos::Left, VPos::Center));
            area.draw_text(series.label, &style, (x + look.pixels(8.0), y))?;
        }
        Ok(self.steps.iter().map(|&step| at(step, 0.0).0).collect())
    }
}

/// Moves pixel rows, given from the bottom up, until they are `gap` apart and between `top` and `bottom`.
fn spread(rows: &[i32], gap: i32, top: i32, bottom: i32) -> Vec<i32> {
    let mut lowest = bottom;
    let place = |(above, &row): (usize, &i32)| {
        let row = row.min(lowest).max(top + gap * above as i32);
        lowest = row - gap;
        row
    };
    (0..rows.len()).rev().zip(rows).map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_labels_move_apart_and_stay_inside() {
        assert_eq!(spread(&[90, 50, 10], 15, 0, 100), [90, 50, 10]);
        assert_eq!(spread(&[105, 105, 104], 15, 0, 100), [100, 85, 70]);
        assert_eq!(spread(&[2, 1, 0], 15, 0, 100), [30, 15, 0]);
    }
}
