//! The output of evaluation harnesses. Each `read` gives nothing for JSON that is not its own.

pub mod helm;
pub mod inspect;
pub mod lm_eval;
pub mod mteb;

use std::collections::HashMap;

use crate::found::{Found, Path, quote};
use crate::recognise::Files;

const UNNAMED: &str = "Unnamed model";

/// Some files name neither their model nor their task. A file beside them may, or else their folder.
pub fn name_from_neighbours(files: &mut Files) {
    // The harness gives a run's results and its per-item logs the same time stamp.
    let key = |path: &str| (Path(path).folder().to_owned(), lm_eval::stamp(path).unwrap_or_default().to_owned());
    let named = files.iter().filter_map(|(path, found)| Some((key(path), found.as_ref().ok()?.names.clone()?)));
    let named: HashMap<_, _> = named.collect();

    for (path, found) in files {
        let Ok(Found { sheets, logs, warnings, .. }) = found else { continue };
        let path = Path(path);
        let (model, task) =
            named.get(&key(path.0)).cloned().or_else(|| helm::run_names(path.folders().next()?)).unwrap_or_default();
        let owner = path.folders().find(|folder| folder.contains("__")).map(|folder| folder.replacen("__", "/", 1));
        let certain = Some(model).filter(|model| !model.is_empty()).or(owner);
        let model = certain
            .clone()
            .unwrap_or_else(|| path.folders().find(|folder| !is_revision(folder)).unwrap_or(UNNAMED).into());
        let task = if task.is_empty() { path.folders().next().unwrap_or(path.stem()).to_owned() } else { task };

        let mut sheets: Vec<_> = sheets.iter_mut().filter(|sheet| sheet.from_harness).collect();
        let tasks = sheets.iter_mut().flat_map(|sheet| &mut sheet.series).map(|series| &mut series.task);
        tasks
            .chain(logs.iter_mut().map(|log| &mut log.task))
            .filter(|name| name.is_empty())
            .for_each(|name| name.clone_from(&task));
        let models =
            sheets.into_iter().flat_map(|sheet| &mut sheet.models).chain(logs.iter_mut().map(|log| &mut log.model));
        let guessed = models.filter(|name| name.is_empty()).map(|name| name.clone_from(&model)).count();
        if guessed > 0 && certain.is_none() {
            warnings.push(format!(
                "The file does not name its model, which is listed as {}. Hand in its whole folder to have it named.",
                quote(&model)
            ));
        }
    }
}

/// MTEB puts a folder for each revision between a model and its results.
fn is_revision(folder: &str) -> bool {
    ["main", "external", "no_revision_available"].contains(&folder)
        || folder.bytes().all(|byte| byte.is_ascii_hexdigit())
}
