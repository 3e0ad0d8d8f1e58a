//! Studies that turn one dial: the share of the test that leaks, or the number of known paraphrases.

use goodhart_benchmark::names::split_name;
use goodhart_benchmark::{Score, Split};
use goodhart_plot::frame::Axis;
use goodhart_plot::plots::Plot;
use goodhart_plot::plots::lines::{Lines, Series};
use goodhart_plot::{Chart, Table, Tone};

use super::view::cell;
use crate::{Plan, Test, View, Who};

/// The three scores against `dial`, with the lookup's score on the split that the study is about.
pub fn chart(view: View, title: &str, x: Axis, dial: fn(&Plan) -> u32, about: Split) -> Chart {
    let models: Vec<_> = view.study.finished().collect();
    let name = |split| if split == Split::Seen && about == Split::Seen { "The test" } else { split_name(split) };
    let ours = Split::ALL.map(|split| (name(split), Tone::Series(split as usize), Who::Model, split));
    let lines = [ours.as_slice(), &[("Lookup", Tone::Muted, Who::Lookup, about)]].concat();
    let scores = |&(_, _, who, split): &(_, _, Who, Split)| {
        models.iter().map(move |model| view.written(model, who, Test::Split(split)))
    };
    let series = lines.iter().filter_map(|line| {
        let series = score_series(line.0, line.1, &scores(line).collect::<Option<Vec<_>>>()?);
        Some(if line.2 == Who::Model { series } else { Series { intervals: Vec::new(), ..series } })
    });
    let mut table = Table::new([&*x.title].into_iter().chain(lines.iter().map(|line| line.0)));
    table.rows = models.iter().map(|(plan, _)| vec![dial(plan).to_string()]).collect();
    for line in &lines {
        table.rows.iter_mut().zip(scores(line)).for_each(|(row, score)| row.push(cell(score)));
    }
    Chart {
        title: title.into(),
        summary: format!(
            "Each point is a model of its own, and bands are 95% intervals. The lookup has no model, and is evaluated on {}.",
            if about == Split::Seen { "the test itself" } else { "the paraphrased test" }
        ),
        table,
        picks: Vec::new(),
        plot: Plot::new(Lines {
            x,
            y: Axis::new("Score (%)", 0.0, 100.0),
            steps: models.iter().map(|(plan, _)| dial(plan).into()).collect(),
            series: series.collect(),
            tall: true,
        }),
    }
}

/// Scores in per cent, each with its 95% interval.
pub fn score_series(label: &'static str, tone: Tone, scores: &[Score]) -> Series {
    let intervals = scores.iter().map(|score| score.interval()).map(|(low, high)| (100.0 * low, 100.0 * high));
    let values = scores.iter().map(|score| 100.0 * score.value());
    Series { label, tone, values: values.collect(), intervals: intervals.collect() }
}
