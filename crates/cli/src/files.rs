//! From paths to the bytes of every file under them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use goodhart_import::reading::{Input, MOST_BYTES, TOO_LARGE, is_litter};
use walkdir::WalkDir;

/// A path that does not exist is a slip, and an error. A file in a folder that cannot be read is only passed over.
pub fn collect(paths: &[PathBuf]) -> Result<Vec<Input>, String> {
    let mut inputs = Vec::new();
    for path in paths {
        if path == Path::new("-") {
            inputs.push(input("standard input".into(), Ok(std::io::stdin())));
            continue;
        }
        let metadata = path.metadata().map_err(|error| format!("{} cannot be opened: {error}.", path.display()))?;
        if !metadata.is_dir() {
            inputs.push(open(path));
            continue;
        }
        let before = inputs.len();
        let entries = WalkDir::new(path).min_depth(1).follow_links(true).into_iter();
        for entry in
            entries.filter_entry(|entry| entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy()))
        {
            match entry {
                Ok(entry) if entry.file_type().is_file() => inputs.push(open(entry.path())),
                Ok(_) => {}
                Err(error) => inputs.push(Input::unread(name(error.path().unwrap_or(path)), error.to_string())),
            }
        }
        if inputs.len() == before {
            return Err(format!("{} is a folder with no files in it.", path.display()));
        }
    }
    Ok(inputs)
}

fn open(path: &Path) -> Input {
    if path.metadata().is_ok_and(|metadata| metadata.len() > MOST_BYTES as u64) {
        return Input::unread(name(path), TOO_LARGE);
    }
    input(name(path), File::open(path))
}

/// One byte past the limit is enough for the readers to refuse it.
fn input(name: String, source: std::io::Result<impl Read>) -> Input {
    let mut bytes = Vec::new();
    match source.and_then(|source| source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Ok(_) => Input::new(name, bytes),
        Err(error) => Input::unread(name, error.to_string()),
    }
}

fn name(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
