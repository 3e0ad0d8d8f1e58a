//! Writes the service worker, with the list of the files that it keeps.

use goodhart_protocol::manifest::Module;
use std::path::Path;

use anyhow::Result;
use goodhart_benchmark::Scenario;
use goodhart_datasets::{Current, ItemSet, Published, catalogue, short_hash};
use goodhart_experiments::Mode;
use goodhart_protocol::manifest::{MIRROR_FOLDER, SERVICE_WORKER};
use serde_json::json;

use crate::{budget, modules, shell};

const SOURCE: &str = "offline/service-worker.js";
const PAGE: &str = "index.html";

/// What every visit keeps: each page as it opens, and the story on the CPU. The rest waits until it is used or asked for.
fn is_core(path: &str) -> bool {
    let story = [Mode::Single, Mode::Tune].into_iter().flat_map(|mode| mode.defaults().sets());
    let pages = [
        Published::Scenario(Scenario::NqClosed),
        Published::Harmony,
        Published::Votes,
        Published::Items(ItemSet::Mmlu),
        Published::Items(ItemSet::IfEval),
        Published::Board(Current::LiveBench),
    ];
    let mut needed = story.chain(pages).flat_map(|set| catalogue::set(set).files);
    match path.strip_prefix(&format!("{MIRROR_FOLDER}/")) {
        Some(mirrored) => needed.any(|file| file.mirror_path() == mirrored),
        None => !Module::LATE.iter().chain(&[Module::Formats]).any(|&module| modules::owns(module, path)),
    }
}

/// A name that changes with any file of the site, and with the service worker.
pub fn name_build(site: &Path) -> Result<String> {
    let mut hashes = short_hash(&shell::read(Path::new(SOURCE))?);
    for (path, bytes) in shell::contents(site)? {
        hashes += &format!(" {path} {}", short_hash(&bytes));
    }
    Ok(short_hash(hashes.as_bytes()))
}

pub fn add_to(site: &Path, build: &str) -> Result<()> {
    let mut files = shell::contents(site)?;
    files.retain(|(path, _)| path != crate::preview::IMAGE);
    // What the first step of the story needs comes first, and the page before all.
    files.sort_by_key(|(path, _)| (path != PAGE, !budget::is_first_view(path), !modules::owns(Module::TrainCpu, path)));
    let entry = |(path, bytes): &(String, Vec<u8>)| {
        let download = budget::gzipped_size(bytes)?;
        Ok(json!({ "path": path, "hash": short_hash(bytes), "download": download, "core": is_core(path) }))
    };
    let list = json!({ "id": build, "files": files.iter().map(entry).collect::<Result<Vec<_>>>()? });
    let source = String::from_utf8(shell::read(Path::new(SOURCE))?)?;
    shell::write(&site.join(SERVICE_WORKER), format!("const BUILD = {list};\n{source}"))
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn a_visit_keeps_the_story_and_leaves_the_heavy_rest() {
        let published = |scenario| format!("{MIRROR_FOLDER}/{}", catalogue::set(scenario).files[0].mirror_path());
        let kept = [PAGE, "workers/train-cpu-1/worker.js", &published(Scenario::NqClosed)].map(is_core);
        let left = ["workers/train-webgpu-1/worker.js", &published(Scenario::Wmt19)].map(is_core);
        assert_eq!((kept, left), ([true; 3], [false; 2]));
    }
}
