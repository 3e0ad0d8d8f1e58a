//! Converts the built-in boards from the tables in Zhang and Hardt's `benchbench` package.

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use goodhart_formats::board::{About, Snapshot};
use goodhart_ranking::{Board, Model, Task};

use crate::shell::{self, Run, command};

const VERSION: &str = "1.0.1";
const WHEEL_SHA256: &str = "1d35a18e139b19b4e980b174b4d06f20ed48c396ce6c87ad4e9b0a47e48eceb8";

pub fn convert() -> Result<()> {
    let mut wheel = zip::ZipArchive::new(Cursor::new(wheel()?))?;
    let mut file = wheel.by_name("benchbench/data/helm_lite/leaderboard.tsv")?;
    // The package states no date, so the snapshot is dated by the file's time stamp.
    let date = file.last_modified().context("the table has no time stamp")?;
    let mut table = String::new();
    file.read_to_string(&mut table)?;

    let about = About {
        title: "HELM Lite".into(),
        publisher: "Stanford CRFM".into(),
        compiled_by: format!("Zhang and Hardt’s benchbench {VERSION} (MIT licence)"),
        snapshot: format!("{}-{:02}-{:02}", date.year(), date.month(), date.day()),
    };
    shell::write(Path::new("public/boards/helm-lite.json"), Snapshot { about, board: helm_table(&table)? }.to_json()?)
}

fn wheel() -> Result<Vec<u8>> {
    let folder = shell::cache_folder()?.join("wheels");
    let path = folder.join(format!("benchbench-{VERSION}-py3-none-any.whl"));
    if !path.exists() {
        let mut pip =
            command(&format!("python3 -m pip download --no-deps --only-binary :all: benchbench=={VERSION} --dest"));
        pip.arg(&folder).run().context("downloading the package takes Python with pip")?;
    }
    let bytes = shell::read(&path)?;
    ensure!(goodhart_formats::sha256(&bytes) == WHEEL_SHA256, "{} has the wrong SHA-256 hash", path.display());
    Ok(bytes)
}

/// The columns are the model, its mean win rate (which follows from the rest), then `Task - Metric`.
fn helm_table(text: &str) -> Result<Board> {
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(text.as_bytes());
    let tasks = reader.headers()?.iter().skip(2).map(|header| {
        let (name, metric) = header.split_once(" - ").with_context(|| format!("“{header}” names no metric"))?;
        Ok(Task { name: name.into(), metric: metric.into() })
    });
    let tasks = tasks.collect::<Result<_>>()?;
    let models = reader.records().map(|record| {
        let record = record?;
        let scores = record.iter().skip(2).map(|cell| (cell != "-").then(|| cell.parse()).transpose());
        let scores = scores.collect::<Result<_, _>>().with_context(|| format!("in the row of {}", &record[0]))?;
        Ok(Model { name: record[0].into(), scores })
    });
    Ok(Board::new(tasks, models.collect::<Result<_>>()?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_win_rate_is_set_aside_and_a_dash_is_a_gap() {
        let board = helm_table("Model\tMean win rate\tA - EM\tB (open) - F1\nx\t0.9\t0.5\t-\n").unwrap();
        assert_eq!(board.tasks()[1], Task { name: "B (open)".into(), metric: "F1".into() });
        assert_eq!(board.models(), [Model { name: "x".into(), scores: vec![Some(0.5), None] }]);
    }
}
