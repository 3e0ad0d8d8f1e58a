//! Fetches the language models that the checks load, and keeps them outside the checkout.

use std::path::{Path, PathBuf};

use anyhow::Result;
use goodhart_datasets::checkpoint::hub;

use crate::shell::{self, Run, command};

pub const VARIABLE: &str = "GOODHART_MODELS";

/// A folder that holds the two smallest, as `OWNER/NAME/FILE`. Without one it says so, and the checks that need them are skipped.
pub fn for_checks() -> Result<Option<PathBuf>> {
    keep(&hub::PINNED[..2])
}

/// The same for any of the pinned models.
pub fn keep(models: &[hub::Pinned]) -> Result<Option<PathBuf>> {
    let named = std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty());
    let folder = std::path::absolute(named.map_or(shell::cache_folder()?.join("models"), PathBuf::from))?;
    let complete = models.iter().all(|model| {
        let files = hub::FILES.iter().zip(model.files.map(|file| file.1));
        files
            .chain(hub::TEMPLATES.iter().zip(model.template))
            .all(|(name, hash)| fetch(&hub::url(&model.base, name), hash, &folder.join(model.base.id()).join(name)))
    });
    if !complete {
        eprintln!("note: the language models are not to be had from {}, so tests on them are skipped", hub::HOST);
    }
    Ok(complete.then_some(folder))
}

/// Whether `path` holds the file with this SHA-256 `hash`, after a download if it did not.
pub fn fetch(url: &str, hash: &str, path: &Path) -> bool {
    let is_right = || std::fs::read(path).is_ok_and(|bytes| goodhart_datasets::sha256(&bytes) == hash);
    let mut curl = command("curl --fail --location --connect-timeout 5 --speed-time 120 --create-dirs --output");
    is_right() || (curl.arg(path).arg(url).read().is_some() && is_right())
}
