//! `goodhart`: a thin shell over the readers, the audit and its reports.

mod arguments;
mod files;
mod print;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use goodhart_charts::export;
use goodhart_charts::words::printable;
use goodhart_formats::board::Snapshot;
use goodhart_formats::import::{self, Imported};
use goodhart_formats::report;
use goodhart_ranking::{Audit, Findings, Rule, Scores, Selection};

use crate::arguments::{AuditArguments, Command, Files};

fn main() -> ExitCode {
    let output = match Command::parse() {
        Command::Audit(arguments) => audit(&arguments),
        Command::Read(files) => read(&files),
    };
    let written = output.and_then(|text| match std::io::stdout().write_all(text.as_bytes()) {
        // Such as `head`, which has had all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("The output could not be written: {error}."))
        }
        _ => Ok(()),
    });
    match written {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            cause.lines().for_each(|line| eprintln!("error: {}", printable(line)));
            ExitCode::from(2)
        }
    }
}

/// Fails if nothing at all could be read, or a correction fits nothing.
fn import(files: &Files) -> Result<Imported, String> {
    let imported = import::read(files::collect(&files.paths)?, &files.choices());
    if imported.reading.files.iter().all(|file| file.error.is_some()) {
        return Err(imported.reading.error.unwrap_or_default());
    }
    if imported.misfits.is_empty() { Ok(imported) } else { Err(imported.misfits.join("\n")) }
}

fn read(files: &Files) -> Result<String, String> {
    let imported = import(files)?;
    Ok(if files.json { format!("{:#}\n", import::describe(&imported)) } else { print::reading(&imported) })
}

fn audit(arguments: &AuditArguments) -> Result<String, String> {
    let Imported { snapshot, reading, .. } = import(&arguments.files)?;
    let Snapshot { about, board } = snapshot.ok_or_else(|| reading.error.unwrap_or_default())?;
    let scores = Scores::new(&board, &Selection::default());
    let audit = Audit::new(&scores, about.rule.unwrap_or_else(|| Rule::default_for(&scores)), &mut |_| {});
    let findings = Findings { board: &board, scores: &scores, audit: &audit };
    let warnings = [about.warnings.clone(), report::warnings(findings)].concat();

    if let Some(path) = &arguments.html {
        let page = export::page(findings, &about.title, about.credit(), &warnings);
        std::fs::write(path, page).map_err(|error| format!("{} could not be written: {error}.", path.display()))?;
    }
    if arguments.files.json {
        return Ok(format!("{:#}\n", report::scores(findings, &about.warnings)));
    }
    Ok(print::audit(findings, &about.title, arguments.top, &warnings))
}
