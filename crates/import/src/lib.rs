//! People's own result files, recognised by content and merged into one board. `docs/formats.md` is the reference.
//!
//! Each file becomes [`found::Found`] on its own, so one bad file loses no other. Whatever is assumed, turned or left
//! out is told in a warning, and what cannot be assumed is an error that names the place.

pub mod questions;
pub mod reading;
pub mod text;

mod archive;
mod describe;
mod found;
mod harness;
mod join;
mod json;
mod merge;
mod names;
mod own;
mod recognise;
mod table;
mod votes;

pub use describe::describe;
use goodhart_documents::board::{About, Snapshot};
use goodhart_documents::record::Kept;
use goodhart_documents::records::Titled;
use goodhart_ranking::records::{ItemLog, Votes};

use self::found::{Found, Path};
use crate::reading::{Choices, FileReading, Input, Reading};

const NOT_READ: &str = "was not read";

/// Everything that a set of files holds.
#[derive(Debug, Clone, Default)]
pub struct Imported {
    pub title: String,
    pub reading: Reading,
    /// Nothing if [`Reading::error`] says why.
    pub snapshot: Option<Snapshot>,
    pub logs: Vec<ItemLog>,
    pub votes: Votes,
    /// What any backups hold.
    pub restored: Vec<Kept>,
    /// Corrections that fit nothing in the files, each as a sentence.
    pub misfits: Vec<String>,
}

impl Imported {
    /// Takes out the votes and the per-item results, as they are kept. A board with such results is told their id.
    pub fn take_records(&mut self) -> Vec<Kept> {
        let (title, warnings, votes) =
            (self.title.clone(), self.reading.warnings.clone(), std::mem::take(&mut self.votes));
        let votes =
            (!votes.votes.is_empty()).then(|| Titled { title: title.clone(), warnings, contents: votes }.keep());
        let (contents, mut warnings) = join::matrices(&std::mem::take(&mut self.logs));
        warnings
            .extend(self.reading.warnings.iter().filter(|it| it.contains(NOT_READ) || *it == join::JOINED).cloned());
        let items = (!contents.is_empty()).then(|| Titled { title, warnings, contents }.keep());
        if let Some((snapshot, (record, _))) = self.snapshot.as_mut().zip(items.as_ref()) {
            snapshot.about.items = Some(record.id.clone());
        }
        votes.into_iter().chain(items).collect()
    }
}

/// Reads files in any order, with the same result. It never fails: the reading says what could not be used.
pub fn read(mut inputs: Vec<Input>, choices: &Choices) -> Imported {
    inputs.sort_by(|a, b| (&a.path, &a.contents).cmp(&(&b.path, &b.contents)));
    inputs.dedup();
    let title = title(&inputs);
    let mut files = Vec::new();
    inputs.into_iter().for_each(|input| recognise::open(input, choices, &mut files));
    harness::name_from_neighbours(&mut files);

    let (mut imported, mut all_logs) = (Imported { title: title.clone(), ..Imported::default() }, Vec::new());
    let (mut sheets, mut categories, mut ballots, mut whole) =
        (Vec::new(), Vec::new(), votes::Ballots::default(), None);
    let alone = files.len() == 1;
    for (path, found) in files {
        let found = found.and_then(|found| ballots.add(&found.votes).map(|()| found));
        let Reading { files, warnings, .. } = &mut imported.reading;
        files.push(describe::file(&path, &found));
        let Ok(found) = found.inspect_err(|error| warnings.push(format!("{path} {NOT_READ}: {error}."))) else {
            continue;
        };
        warnings.extend(
            found.warnings.iter().map(|warning| if alone { warning.clone() } else { format!("{path}: {warning}") }),
        );
        let Found { sheets: more, logs, categories: groups, restored, own, .. } = found;
        sheets.extend(more.into_iter().map(|sheet| (path.clone(), sheet)));
        categories.extend(groups);
        all_logs.extend(logs.into_iter().map(|log| (log.task == Path(&path).stem(), log)));
        imported.restored.extend(restored);
        whole = own.filter(|_| alone);
    }
    imported.votes = ballots.votes;
    imported.logs = join::settle(all_logs, &title, &mut imported.reading.warnings);
    if sheets.is_empty() && !imported.logs.is_empty() {
        imported
            .reading
            .warnings
            .push("The files hold only per-item results, so each score is the mean of its items.".into());
        sheets.extend(imported.logs.iter().map(|log| (title.clone(), found::Sheet::of_log(log))));
    }

    let board = match sheets.is_empty() {
        true => Err(why_no_scores(&imported)),
        false => merge::merge(sheets, &categories, choices, &mut imported),
    };
    let fits = |end: &str| imported.reading.files.iter().any(|file| file.path.ends_with(end));
    let strays = choices.layouts.iter().filter(|(end, _)| !fits(end));
    imported.misfits.extend(strays.map(|(end, _)| format!("There is no file “{end}”.")));
    let title = whole.as_ref().map_or(title, |whole: &Snapshot| whole.about.title.clone());
    match (board, whole) {
        // A board file that is handed in alone and not corrected stays exactly what it was.
        (_, Some(whole)) if *choices == Choices::default() => {
            imported.reading.warnings.clone_from(&whole.about.warnings);
            imported.snapshot = Some(whole);
        }
        (Ok(board), _) => {
            let about = About { title, warnings: imported.reading.warnings.clone(), ..About::default() };
            imported.snapshot = Some(Snapshot { about, board });
        }
        (Err(error), _) => imported.reading.error = Some(error),
    }
    imported
}

/// A lone file's name, or the folder that several share.
fn title(inputs: &[Input]) -> String {
    let shared = |first: &str, last: &str| -> Option<String> {
        let (first, last) = (Path(first).folder().split('/'), Path(last).folder().split('/'));
        first
            .zip(last)
            .take_while(|(a, b)| a == b)
            .map(|(a, _)| a)
            .filter(|name| !name.trim_matches('.').is_empty())
            .last()
            .map(Into::into)
    };
    match inputs {
        [only] => Path(&only.path).stem().into(),
        [first, .., last] => shared(&first.path, &last.path).unwrap_or_else(|| "My results".into()),
        [] => String::new(),
    }
}

fn why_no_scores(imported: &Imported) -> String {
    let fault = |file: &FileReading| Some(format!("{}: {}.", file.path, file.error.as_ref()?));
    let faults: Vec<_> = imported.reading.files.iter().filter_map(fault).collect();
    if !imported.votes.votes.is_empty() {
        "The files hold votes between pairs of models, not scores on tasks, so they make no board.".into()
    } else if !imported.restored.is_empty() {
        "The file is a backup of a browser’s boards and runs. Drop it on the site’s data page to restore them.".into()
    } else if faults.is_empty() {
        "There are no scores in the files.".into()
    } else {
        let more = faults.len().checked_sub(6).map(|more| format!("And {} more files could not be read.", more + 1));
        faults.into_iter().take(5).chain(more).collect::<Vec<_>>().join("\n")
    }
}
