//! Holds the built site to its download budgets.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use goodhart_documents::board_index;
use goodhart_protocol::manifest::{MIRROR_FOLDER, Module, SERVICE_WORKER};

use crate::{modules, preview, shell};

/// In gzipped kilobytes of 1,000 bytes.
const FIRST_VIEW: usize = 500;
const BUDGETS: [(&str, usize, &[Module]); 8] = [
    ("all pages' code", 2350, &[Module::Goodhart, Module::Pages]),
    ("compute worker", 600, &[Module::Compute]),
    ("files worker", 1300, &[Module::Files]),
    ("formats worker", 1700, &[Module::Formats]),
    ("CPU worker", 520, &[Module::TrainCpu]),
    ("WebGPU worker", 1900, &[Module::TrainWebgpu]),
    ("language, CPU", 1600, &[Module::LanguageCpu]),
    ("language, WebGPU", 4000, &[Module::LanguageWebgpu]),
];

/// Everything but what loads on demand, or once the page is usable.
pub fn is_first_view(path: &str) -> bool {
    let later = [
        "workers",
        "app/pages",
        "prose",
        "family",
        "lessons",
        "recorded",
        MIRROR_FOLDER,
        board_index::FOLDER,
        SERVICE_WORKER,
        preview::IMAGE,
    ];
    let on_demand = later.iter().any(|start| path.starts_with(start)) || path.ends_with("LICENSE.txt");
    !on_demand || path.ends_with("helm-lite.json")
}

/// Prints each size beside its budget, and fails if one is over.
pub fn check() -> Result<()> {
    let files = shell::contents(Path::new("dist"))?;
    let mut over = Vec::new();
    let mut hold = |name, budget: usize, belongs: &dyn Fn(&str) -> bool| {
        let sizes = files.iter().filter(|(path, _)| belongs(path)).map(|(_, bytes)| gzipped_size(bytes));
        let bytes = sizes.sum::<Result<usize>>()?;
        ensure!(bytes > 0, "dist/ has no {name}");
        println!("{name:<16} {:>5} KB gzipped, of at most {budget}", bytes.div_ceil(1000));
        over.extend((bytes > budget * 1000).then_some(name));
        Ok(())
    };
    hold("first view", FIRST_VIEW, &is_first_view)?;
    for (name, budget, modules) in BUDGETS {
        hold(name, budget, &|path| modules.iter().any(|&module| modules::owns(module, path)))?;
    }
    ensure!(over.is_empty(), "over the download budget: {}", over.join(", "));
    Ok(())
}

pub fn gzipped_size(bytes: &[u8]) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.len())
}
