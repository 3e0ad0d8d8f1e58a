//! The worker that reads people's files and writes their exports.

use goodhart_documents::board::Snapshot;
use goodhart_documents::{backup, packed, private};
use goodhart_import::Heavy;
use goodhart_import::text::{self, Reader};
use goodhart_model_eval::overlap::{self, Search};
use goodhart_plot::export;
use goodhart_protocol::files::{Request, Text, WriteReport};
use goodhart_ranking::{Findings, Selection};
use goodhart_reports::html;
use goodhart_reports::rank::{json, sharing};
use goodhart_workers::port::{answer, listen};
use goodhart_workers::reading;

const TOO_LONG: &str = "This is over the limit of 1 MB for a link.";

fn main() {
    let (mut search, mut reader) = (Search::new(&[], 1), None);
    listen(move |request| match request {
        Request::ReadResults(call) => reading::results(*call, &Heavy::NONE),
        Request::ReadPair(call) => reading::pair(*call, &Heavy::NONE),
        Request::ReadQuestions(call) => reading::questions(*call, &Heavy::NONE),
        Request::Pack(call) => answer(*call, |it| packed::pack(&it.json).ok_or(TOO_LONG.into())),
        Request::WriteOwn(call) => answer(*call, |it| {
            private::file(&it.json, it.task.as_deref()).map_err(|cause| format!("It cannot be shared: {cause}."))
        }),
        Request::ReadTemplate(_) => reading::hand_on(),
        Request::Unpack(call) => answer(*call, |it| Ok(packed::unpack(&it.code).map_err(message)?.to_json())),
        Request::Inflate(call) => answer(*call, |it| packed::inflate(&it.code).map_err(message)),
        Request::Decode(call) => answer(*call, |it| {
            Ok(text::decode(it.bytes.into_vec()).map_err(|cause| format!("It cannot be read: {cause}."))?.0)
        }),
        Request::WriteSvg(call) => answer(*call, |it| Ok(export::svg(&it.scene, &it.title))),
        Request::WriteTable(call) => answer(*call, |it| Ok(export::table(&it.table, &it.caption, it.format))),
        Request::WriteReport(call) => answer(*call, report),
        Request::WriteBackup(call) => answer(*call, |it| Ok(backup::write(it.kept, it.work))),
        Request::BeginSearch(call) => answer(*call, |it| (search, reader) = (Search::new(&it.items, it.length), None)),
        Request::Search(call) => answer(*call, |it| {
            let is_first = reader.is_none();
            let (text, _) = reader.get_or_insert_with(|| Reader::new(&it.bytes)).read(&it.bytes, it.is_last);
            reader.take_if(|_| it.is_last);
            search.read(&text, &it.file, it.is_last);
            !is_first || overlap::is_text(&text)
        }),
        Request::EndSearch(call) => answer(*call, |_| search.findings()),
    });
}

fn message(error: impl ToString) -> String {
    error.to_string()
}

fn report(WriteReport { board, scores, audit, as_page }: WriteReport) -> Text {
    let Snapshot { about, board } =
        Snapshot::from_json(&board).map_err(|error| format!("The board could not be read: {error}."))?;
    let others = |all: usize, counted: &[usize]| (0..all).filter(|it| !counted.contains(it)).collect();
    let off = Selection {
        models_off: others(board.models().len(), scores.models()),
        tasks_off: others(board.tasks().len(), scores.tasks()),
    };
    let warnings = sharing::warnings(&about, &board, &off);
    let findings = Findings { board: &board, scores: &scores, audit: &audit };
    Ok(match as_page {
        true => html::page(findings, &[], &about.title, about.credit(), &[warnings, json::warnings(findings)].concat()),
        false => format!("{:#}\n", json::scores(findings, &about.title, &warnings)),
    })
}
