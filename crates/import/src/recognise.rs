//! Tells what a file is from its content, and hands it to that format's reader.

use crate::archive::{Allowance, Zip};
use crate::found::{Found, Outcome};
use crate::reading::{Choices, Input, MOST_BYTES, TOO_LARGE, is_litter};
use crate::table::{self, Source};
use crate::{harness, json, text};

/// How many archives may lie one inside another.
const MOST_NESTING: usize = 3;

/// Kinds that people will try, by their first bytes, each with a next step.
const REFUSED: [(&[u8], &str); 6] = [
    (b"PAR1", "it is a Parquet file. Save the table as CSV or JSON Lines"),
    (b"\xd0\xcf\x11\xe0", "it is an old Excel file, or one with a password. Save it as xlsx or CSV"),
    (b"%PDF", "it is a PDF. Copy the table’s cells and paste them"),
    (b"\x89PNG", "it is a picture"),
    (b"\xff\xd8\xff", "it is a picture"),
    (b"version https://git-lfs", "it is only a Git LFS pointer. Fetch the real file with git lfs pull"),
];

/// Each file with what it holds. An archive adds one for each of its members.
pub type Files = Vec<(String, Outcome<Found>)>;

pub fn open(Input { path, contents }: Input, choices: &Choices, files: &mut Files) {
    let bytes = contents.and_then(|bytes| if bytes.len() > MOST_BYTES { Err(TOO_LARGE.into()) } else { Ok(bytes) });
    match bytes {
        Ok(bytes) => Opener { choices, files, allowance: Allowance::new() }.open(path, &bytes, 0),
        Err(cause) => files.push((path, Err(cause))),
    }
}

struct Opener<'a> {
    choices: &'a Choices,
    files: &'a mut Files,
    allowance: Allowance,
}

impl Opener<'_> {
    fn open(&mut self, path: String, bytes: &[u8], depth: usize) {
        let (is_zip, is_gzip) =
            (bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06"), bytes.starts_with(b"\x1f\x8b"));
        let found = if (is_zip || is_gzip) && depth == MOST_NESTING {
            Err(format!("it is over the limit of {MOST_NESTING} archives one inside another"))
        } else if is_zip {
            self.unzip(&path, bytes, depth)
        } else if is_gzip {
            self.allowance
                .gunzip(bytes)
                .map(|bytes| self.open(path.trim_end_matches(".gz").into(), &bytes, depth + 1))
                .map(|()| None)
        } else {
            self.plain(&path, bytes).map(Some)
        };
        self.files.extend(found.transpose().map(|found| (path, found)));
    }

    /// Nothing for an archive of other files, which are opened in its place.
    fn unzip(&mut self, path: &str, bytes: &[u8], depth: usize) -> Outcome<Option<Found>> {
        let mut zip = Zip::open(bytes)?;
        if zip.find("_journal/start.json").is_some() || (path.ends_with(".eval") && zip.find("header.json").is_some()) {
            return harness::inspect::read_archive(&mut zip, &mut self.allowance).map(Some);
        }
        zip.check(&self.allowance)?;
        let mut members = zip.files();
        if zip.find("xl/workbook.xml").is_some() {
            // The workbook's own reader has no limit, so everything is unzipped under ours first.
            members.iter().try_for_each(|&(index, _)| zip.read(index, &mut self.allowance).map(drop))?;
            return table::read_all("xlsx", table::xlsx::grids(bytes)?, Source { path, choices: self.choices })
                .map(Some);
        }
        if zip.find("mimetype").is_some() || zip.find("[Content_Types].xml").is_some() {
            return Err("it is an office document that cannot be read here. Save the table as xlsx or CSV".into());
        }
        members.retain(|(_, member)| !is_litter(member));
        members.sort_by(|a, b| a.1.cmp(&b.1));
        for (index, member) in &members {
            let path = format!("{path}/{member}");
            match zip.read(*index, &mut self.allowance) {
                Ok(bytes) => self.open(path, &bytes, depth + 1),
                Err(cause) => self.files.push((path, Err(cause))),
            }
        }
        if members.is_empty() { Err("it is an empty archive".into()) } else { Ok(None) }
    }

    fn plain(&self, path: &str, bytes: &[u8]) -> Outcome<Found> {
        refuse_known(bytes)?;
        let (text, warning) = text::decode(bytes)?;
        let (text, source) = (unfenced(&text), Source { path, choices: self.choices });
        let mut found = if text.trim().is_empty() {
            Err("it is empty".into())
        } else if json::looks_like(text) {
            json::read(text, source)
        } else if let Some(grids) = table::markdown::grids(text).transpose() {
            table::read_all("Markdown", grids?, source)
        } else if ["<!doctype", "<html", "<?xml", "<table"].iter().any(|start| starts_like(text.trim_start(), start)) {
            Err("it is a web page or XML. Copy the table’s cells and paste them".into())
        } else {
            table::delimited::grid(text).and_then(|(format, grid)| table::read_all(format, vec![grid], source))
        }?;
        found.warnings.extend(warning);
        Ok(found)
    }
}

/// Fails for a kind of file that is known, and cannot be read.
pub fn refuse_known(bytes: &[u8]) -> Outcome<()> {
    REFUSED.iter().find(|(start, _)| bytes.starts_with(start)).map_or(Ok(()), |(_, cause)| Err((*cause).into()))
}

/// What a chat or a README puts around a file's text. The first line is left empty, so that rows keep their numbers.
fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.and_then(|inside| Some(&inside[inside.find('\n')?..])).unwrap_or(text)
}

fn starts_like(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
}
