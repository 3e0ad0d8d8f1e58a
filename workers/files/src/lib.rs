//! The worker that reads people's files and writes their exports.
#![cfg(target_arch = "wasm32")]

use goodhart_charts::export;
use goodhart_charts::saving::Request;
use goodhart_formats::board::Snapshot;
use goodhart_formats::link::data;
use goodhart_formats::{backup, import, report};
use goodhart_protocol::files::{Choices, Input, Read};
use goodhart_ranking::{Audit, Findings, Scores};
use goodhart_worker_port::{listen, send};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    listen(|request| {
        let text: Result<String, String> = match request {
            Request::Read { files, choices } => return send(&read(files, &choices), true),
            Request::Questions { files, corrections } => {
                return send(&import::questions::read(files, &corrections), true);
            }
            Request::Pack(json) => data::pack(&json).ok_or_else(|| "This is over the limit of 1 MB for a link.".into()),
            Request::Unpack(code) => {
                data::unpack(&code).map(|snapshot| snapshot.to_json()).map_err(|error| error.to_string())
            }
            Request::Inflate(code) => data::inflate(&code).map_err(|error| error.to_string()),
            Request::Svg { scene, title } => Ok(export::svg(&scene, &title)),
            Request::Table { table, format } => Ok(export::table(&table, format)),
            Request::Report { board, scores, audit, as_page } => report(&board, &scores, &audit, as_page),
            Request::Backup(kept) => Ok(backup::write(kept)),
        };
        send(&text, true);
    });
}

fn read(files: Vec<Input>, choices: &Choices) -> Read {
    let mut imported = import::read(files, choices);
    let records = imported.take_records();
    let import::Imported { reading, snapshot, restored, .. } = imported;
    let board = snapshot.as_ref().map(backup::keep);
    Read { packed: board.as_ref().and_then(|(_, json)| data::pack(json)), board, reading, records, restored }
}

fn report(board: &str, scores: &Scores, audit: &Audit, as_page: bool) -> Result<String, String> {
    let Snapshot { about, board } =
        Snapshot::from_json(board).map_err(|error| format!("The board could not be read: {error}."))?;
    let findings = Findings { board: &board, scores, audit };
    if as_page {
        return Ok(export::page(
            findings,
            &about.title,
            about.credit(),
            &[about.warnings, report::warnings(findings)].concat(),
        ));
    }
    Ok(format!("{:#}\n", report::scores(findings, &about.warnings)))
}
