//! Converts the built-in boards from the tables in Zhang and Hardt's `benchbench` package.

mod glossary;
mod list;
mod table;

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use goodhart_documents::board::{About, Snapshot};
use goodhart_documents::board_index::{self, BoardIndex, Entry};
use goodhart_ranking::tradeoff::{self, Point};
use goodhart_ranking::{Audit, Board, Rule, Scores, Selection};

use crate::shell::{self, Run, command};

const VERSION: &str = "1.0.1";
const WHEEL_SHA256: &str = "1d35a18e139b19b4e980b174b4d06f20ed48c396ce6c87ad4e9b0a47e48eceb8";

pub fn convert() -> Result<()> {
    let mut wheel = zip::ZipArchive::new(Cursor::new(wheel()?))?;
    for source in list::sources() {
        let mut text = String::new();
        wheel.by_name(&format!("benchbench/data/{}.tsv", source.file))?.read_to_string(&mut text)?;
        let board = table::read(&text, source.layout).with_context(|| format!("in {}", source.file))?;
        let about = About {
            items: None,
            title: source.title,
            summary: source.summary,
            publisher: source.publisher.into(),
            compiled_by: format!("Zhang and Hardt’s benchbench {VERSION} (MIT licence)"),
            snapshot: source.snapshot.into(),
            rule: Some(source.rule),
            perfect: source.perfect,
            meanings: board.tasks().iter().map(glossary::meaning).collect(),
            warnings: goodhart_documents::board::renamed(&board).into_iter().collect(),
        };
        // A row to a line keeps diffs readable.
        let json = Snapshot { about, board }.to_json().replace("],[\"", "],\n[\"");
        shell::write(&file(Path::new("."), &source.id), json)?;
    }
    shell::write(&file(Path::new("."), board_index::INDEX), index(Path::new("."))?.to_json()?)
}

fn file(top: &Path, id: &str) -> PathBuf {
    top.join("public").join(board_index::path(id))
}

fn load(top: &Path, id: &str) -> Result<Snapshot> {
    Ok(Snapshot::from_json(&String::from_utf8(shell::read(&file(top, id))?)?)?)
}

/// Audits every converted board, and the two baselines under both rules.
fn index(top: &Path) -> Result<BoardIndex> {
    let entry = |id, title: String, family: &str, board: &Board, rule| {
        let point = Point::of(&Audit::new(&Scores::new(board, &Selection::default()), rule, &mut |_| {}));
        Entry { id, title, family: family.into(), rule, point }
    };
    let mut entries = Vec::new();
    for source in list::sources() {
        let board = load(top, &source.id)?.board;
        entries.push(entry(Some(source.id), source.title, source.family, &board, source.rule));
    }
    for (title, board) in [("Identical tasks", tradeoff::identical_tasks()?), ("Pure noise", tradeoff::pure_noise()?)] {
        entries.extend([Rule::Mean, Rule::WinRate].map(|rule| entry(None, title.into(), "Simulated", &board, rule)));
    }
    Ok(BoardIndex::new(entries))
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
    ensure!(goodhart_datasets::sha256(&bytes) == WHEEL_SHA256, "{} has the wrong SHA-256 hash", path.display());
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tests run in the package's folder.
    const TOP: &str = "..";

    #[test]
    fn the_committed_trade_off_is_what_the_code_computes() {
        let committed = shell::read(&file(Path::new(TOP), board_index::INDEX)).unwrap();
        let computed = index(Path::new(TOP)).unwrap().to_json().unwrap();
        assert!(computed.as_bytes() == committed, "run `cargo xtask data`");
    }

    /// Links count models and tasks by position. A newer snapshot of a board needs a new id.
    #[test]
    fn no_board_has_changed_under_its_links() {
        let hash = |source: list::Source| {
            let board = load(Path::new(TOP), &source.id).unwrap().board;
            let tasks: Vec<_> = board.tasks().iter().map(|task| (&task.name, task.higher_is_better)).collect();
            let models: Vec<_> = board.models().iter().map(|model| (&model.name, &model.scores)).collect();
            format!("{} {}\n", goodhart_datasets::short_hash(&serde_json::to_vec(&(tasks, models)).unwrap()), source.id)
        };
        assert_eq!(list::sources().into_iter().map(hash).collect::<String>(), include_str!("hashes.txt"));
    }
}
