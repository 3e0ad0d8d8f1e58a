//! The worker that reads people's files and writes their exports.

use goodhart_documents::board::Snapshot;
use goodhart_documents::{backup, packed};
use goodhart_import::text::{self, Reader};
use goodhart_import::{Imported, questions};
use goodhart_model_eval::overlap::{self, Search};
use goodhart_plot::export;
use goodhart_protocol::files::{Read, ReadResults, Request, Text};
use goodhart_ranking::{Audit, Findings, Scores};
use goodhart_reports::html;
use goodhart_reports::rank::json;
use goodhart_workers::port::{answer, listen};

fn main() {
    let (mut search, mut reader) = (Search::new(&[], 1), None);
    listen(move |request| match request {
        Request::ReadResults(call) => answer(*call, read),
        Request::ReadQuestions(call) => answer(*call, |it| questions::read(it.files, &it.corrections)),
        Request::Make(call) => answer(*call, |it| make(it.text)),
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

fn read(ReadResults { files, choices }: ReadResults) -> Read {
    let mut imported = goodhart_import::read(files, &choices);
    let records = imported.take_records();
    let Imported { reading, snapshot, restored, .. } = imported;
    let board = snapshot.as_ref().map(backup::keep);
    Read { packed: board.as_ref().and_then(|(_, json)| packed::pack(json)), board, reading, records, restored }
}

fn make(text: Text) -> Result<String, String> {
    match text {
        Text::Pack(json) => packed::pack(&json).ok_or_else(|| "This is over the limit of 1 MB for a link.".into()),
        Text::Unpack(code) => packed::unpack(&code).map(|board| board.to_json()).map_err(|error| error.to_string()),
        Text::Inflate(code) => packed::inflate(&code).map_err(|error| error.to_string()),
        Text::Decode(bytes) => Ok(text::decode(&bytes).map_err(|cause| format!("It cannot be read: {cause}."))?.0),
        Text::Svg { scene, title } => Ok(export::svg(&scene, &title)),
        Text::Table { table, format } => Ok(export::table(&table, format)),
        Text::Report { board, scores, audit, as_page } => report(&board, &scores, &audit, as_page),
        Text::Backup(kept) => Ok(backup::write(kept)),
    }
}

fn report(board: &str, scores: &Scores, audit: &Audit, as_page: bool) -> Result<String, String> {
    let Snapshot { about, board } =
        Snapshot::from_json(board).map_err(|error| format!("The board could not be read: {error}."))?;
    let findings = Findings { board: &board, scores, audit };
    Ok(match as_page {
        true => {
            html::page(findings, &about.title, about.credit(), &[about.warnings, json::warnings(findings)].concat())
        }
        false => format!("{:#}\n", json::scores(findings, &about.warnings)),
    })
}
