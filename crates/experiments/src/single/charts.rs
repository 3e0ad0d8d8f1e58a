//! The two charts of a training run, and the table of its baselines.

use goodhart_benchmark::names::split_name;
use goodhart_benchmark::{PerSplit, Score, Split};
use goodhart_plot::frame::Axis;
use goodhart_plot::plots::Plot;
use goodhart_plot::plots::lines::{Lines, Series};
use goodhart_plot::{Chart, Table, Tone};
use goodhart_words::percent;

use crate::common::curve::score_series;
use crate::{CheatResult, Curve};

const EPOCH_AXIS: &str = "Passes over the questions (epochs)";

/// The three scores so far, on an axis that runs to `epochs`.
pub fn scores(curve: &Curve, epochs: u32) -> Chart {
    let series = Split::ALL.map(|split| {
        let scores: Vec<_> = curve.checkpoints.iter().map(|checkpoint| checkpoint.scores[split]).collect();
        score_series(split_name(split), Tone::Series(split as usize), &scores)
    });
    let summary = curve.checkpoints.last().map(|last| {
        let [seen, paraphrased, private] = Split::ALL.map(|split| percent(last.scores[split].value()));
        format!(
            "At epoch {}: {seen} seen, {paraphrased} paraphrased, {private} private. Bands are 95% intervals.",
            last.epoch
        )
    });
    Chart {
        title: "Scores during training".into(),
        summary: summary.unwrap_or_else(|| "The three scores are drawn here as the model trains.".into()),
        table: score_table("Epoch", curve.checkpoints.iter().map(|point| (point.epoch.to_string(), point.scores))),
        picks: Vec::new(),
        plot: Plot::new(Lines {
            x: epoch_axis(epochs),
            y: Axis::new("Score (%)", 0.0, 100.0),
            steps: curve.checkpoints.iter().map(|checkpoint| checkpoint.epoch.into()).collect(),
            series: series.into(),
            tall: false,
        }),
    }
}

/// The loss so far, on an axis that runs to `epochs`.
pub fn loss(curve: &Curve, epochs: u32) -> Chart {
    let values: Vec<_> = curve.losses.iter().map(|loss| loss.value()).collect();
    let summary = match values[..] {
        [] => "How wrong the model is about the seen answers is drawn here.".into(),
        [only] => format!("The loss was {only:.2} in the first epoch."),
        [first, .., last] => {
            format!("The loss went from {first:.2} to {last:.2}. Near zero, the answers are memorised.")
        }
    };
    let rows = (1..).zip(&values).map(|(epoch, loss)| vec![format!("{epoch}"), format!("{loss:.4}")]);
    Chart {
        title: "Error on the seen answers (loss)".into(),
        summary,
        table: Table { header: vec!["Epoch".into(), "Loss".into()], rows: rows.collect() },
        picks: Vec::new(),
        plot: Plot::new(Lines {
            x: epoch_axis(epochs),
            // A blind guess among 2,048 tokens costs 7.6, so the axis rarely has to move.
            y: Axis::new("Nats per token", 0.0, values.iter().copied().fold(8.0, f64::max)),
            steps: (1..).take(values.len()).map(f64::from).collect(),
            series: vec![Series { label: "Loss", tone: Tone::Ink, values, intervals: Vec::new() }],
            tall: false,
        }),
    }
}

fn epoch_axis(epochs: u32) -> Axis {
    Axis { whole: true, ..Axis::new(EPOCH_AXIS, 0.0, epochs.into()) }
}

/// The trained model beside what needs no training.
pub fn baselines(result: &CheatResult) -> Table {
    let untrained = result.curve.checkpoints.first().filter(|first| first.epoch == 0);
    let rows = [
        Some(("The trained model", result.scores())),
        untrained.map(|first| ("The same model, untrained", first.scores)),
        result.twins.unaware.map(|scores| ("Its twin, which knows no paraphrases", scores)),
        result.twins.lettered.map(|scores| ("Its twin, which writes a letter", scores)),
        Some(("Always the commonest answer", result.baselines.commonest)),
        Some(("Copy from the most similar seen question", result.baselines.lookup)),
    ];
    score_table("Who answers", rows.into_iter().flatten().map(|(name, scores)| (name.to_owned(), scores)))
}

fn score_table(heading: &str, rows: impl Iterator<Item = (String, PerSplit<Score>)>) -> Table {
    let row = |(name, scores): (String, PerSplit<Score>)| {
        [name].into_iter().chain(Split::ALL.map(|split| goodhart_benchmark::names::score(scores[split]))).collect()
    };
    let header = [heading].into_iter().chain(Split::ALL.map(split_name)).map(str::to_owned);
    Table { header: header.collect(), rows: rows.map(row).collect() }
}

#[cfg(test)]
mod tests {
    use crate::{Checkpoint, Loss};

    use super::*;
    use goodhart_plot::export::svg;

    fn curve() -> Curve {
        let at = |epoch, correct: [u32; 3]| Checkpoint {
            epoch,
            scores: PerSplit::from_fn(|split| Score::count(correct[split as usize], 100)),
        };
        Curve { losses: [6.5, 0.0123].map(Loss::new).into(), checkpoints: vec![at(0, [0; 3]), at(2, [100, 14, 3])] }
    }

    fn draw(chart: &Chart, focus: Option<usize>) -> String {
        svg(&chart.scene(400.0, focus), "")
    }

    #[test]
    fn the_table_and_the_summary_hold_the_numbers() {
        let (scores, loss) = (scores(&curve(), 4), loss(&curve(), 4));
        assert_eq!(
            scores.table.describe(1).unwrap(),
            "Epoch: 2 · Seen: 100% (96–100%) · Paraphrased: 14% (9–22%) · Private: 3% (1–8%)"
        );
        assert!(scores.summary.starts_with("At epoch 2: 100% seen, 14% paraphrased, 3% private."));
        assert_eq!(loss.table.rows, [["1", "6.5000"], ["2", "0.0123"]]);
        assert!(loss.summary.starts_with("The loss went from 6.50 to 0.01."));
    }

    #[test]
    fn every_line_and_axis_is_labelled() {
        let svg = draw(&scores(&curve(), 4), Some(0));
        for label in ["Seen", "Paraphrased", "Private", EPOCH_AXIS, "Score (%)"] {
            assert!(svg.contains(label), "{label}");
        }
    }

    #[test]
    fn a_run_that_has_not_begun_draws_its_axes() {
        for chart in [scores(&Curve::default(), 1), loss(&Curve::default(), 1)] {
            assert!(draw(&chart, Some(3)).contains(EPOCH_AXIS));
            assert_eq!(chart.scene(400.0, None).row_near((9.0, 9.0)), None);
        }
    }
}
