//! People's own questions, in whatever layout. `docs/testing.md` is the reference.

mod items;
mod roles;
mod sheet;

use goodhart_model_eval::columns::{Columns, Corrections};
use goodhart_model_eval::{Grading, Suite};
use goodhart_ranking::records::MOST_ITEMS;

use self::sheet::Opened;
use crate::found::some_of;
use crate::reading::{Input, MOST_BYTES, TOO_LARGE};

/// Files with the same columns make one benchmark. The columns come back even with an error, which is a whole message,
/// so that they can be corrected.
pub fn read(mut inputs: Vec<Input>, corrections: &Corrections) -> (Columns, Result<Suite, String>) {
    inputs.sort_by(|a, b| a.path.cmp(&b.path));
    let (mut columns, mut suite) = (Columns::default(), Suite { title: super::title(&inputs), ..Suite::default() });
    let (alone, mut faults) = (inputs.len() == 1, Vec::new());
    for Input { path, contents } in inputs {
        let bytes = contents.and_then(|bytes| if bytes.len() > MOST_BYTES { Err(TOO_LARGE.into()) } else { Ok(bytes) });
        let mut warnings = Vec::new();
        let read = bytes.and_then(|bytes| sheet::open(&bytes, corrections.has_header, &mut warnings));
        let read = match read {
            Ok(Opened::Own(own)) if alone => return (columns, Ok(own)),
            Ok(Opened::Own(own)) => Ok(own.items),
            Ok(Opened::Sheet(sheet)) => {
                // Corrections are to the first file's columns, and fit only a file that has the same.
                let is_alike = columns.all.is_empty() || columns.all.iter().map(|it| &it.0).eq(&sheet.headings);
                let unchanged = Corrections::default();
                let (found, items) =
                    items::read(&sheet, if is_alike { corrections } else { &unchanged }, &mut warnings);
                if columns.all.is_empty() {
                    columns = found;
                }
                items
            }
            Err(cause) => Err(cause),
        };
        match read {
            Ok(items) => suite.items.extend(items),
            Err(cause) => faults.push(format!("{path} was not read: {cause}.")),
        }
        suite.warnings.extend(warnings.into_iter().map(|it| if alone { it } else { format!("{path}: {it}") }));
    }
    if suite.items.len() > MOST_ITEMS {
        return (columns, Err("The files are over the limit of 100,000 items for a benchmark.".into()));
    }
    if suite.items.is_empty() {
        faults.truncate(5);
        return (
            columns,
            Err(if faults.is_empty() { "There are no questions in the files.".into() } else { faults.join("\n") }),
        );
    }
    suite.warnings.extend(faults);
    let mut ids = std::collections::HashSet::new();
    let repeated =
        some_of(suite.items.iter().filter(|it| !ids.insert(&it.id)).map(|it| super::found::quote(&it.id)), 3);
    if !repeated.is_empty() && ids.iter().any(|id| !id.is_empty()) {
        suite
            .warnings
            .push(format!("The items are numbered instead, since some ids repeat or are missing: {repeated}."));
        suite.items.iter_mut().for_each(|entry| entry.id.clear());
    }
    suite.metric = Grading::suiting(&suite.items);
    (columns, Ok(suite))
}
