//! Holds the built site to its download budgets.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use goodhart_formats::manifest::{MIRROR_FOLDER, SERVICE_WORKER};
use goodhart_formats::shelf;

use crate::{modules, preview, shell};

/// Whether a file, named from the top of the site, counts towards a budget.
type Belongs = fn(&str) -> bool;

/// In gzipped kilobytes of 1,000 bytes.
const BUDGETS: [(&str, usize, Belongs); 17] = [
    ("first view", 500, is_first_view),
    ("story pages", 650, |path| modules::STORY_PAGES.owns(path)),
    ("teach pages", 750, |path| modules::TEACH_PAGES.owns(path)),
    ("audit pages", 600, |path| modules::AUDIT_PAGES.owns(path)),
    ("study pages", 700, |path| modules::STUDY_PAGES.owns(path)),
    ("fix pages", 650, |path| modules::FIX_PAGES.owns(path)),
    ("stats pages", 600, |path| modules::STATS_PAGES.owns(path)),
    ("test page", 700, |path| modules::TEST_PAGES.owns(path)),
    ("family", 3000, |path| path.starts_with("family")),
    ("analysis worker", 400, |path| modules::ANALYSIS.owns(path)),
    ("stats worker", 400, |path| modules::STATS.owns(path)),
    ("quiz worker", 200, |path| modules::QUIZ.owns(path)),
    ("files worker", 900, |path| modules::FILES.owns(path)),
    ("CPU worker", 600, |path| modules::CPU.owns(path)),
    ("WebGPU worker", 2500, |path| modules::WEBGPU.owns(path)),
    ("language, CPU", 1600, |path| modules::LANGUAGE_CPU.owns(path)),
    ("language, WebGPU", 4000, |path| modules::LANGUAGE_WEBGPU.owns(path)),
];

/// Everything but what loads on demand, or once the page is usable.
pub fn is_first_view(path: &str) -> bool {
    let later = [
        "workers",
        "parts",
        "prose",
        "family",
        "lessons",
        MIRROR_FOLDER,
        shelf::FOLDER,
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
    for (name, budget, belongs) in BUDGETS {
        let sizes = files.iter().filter(|(path, _)| belongs(path)).map(|(_, bytes)| gzipped_size(bytes));
        let bytes = sizes.sum::<Result<usize>>()?;
        ensure!(bytes > 0, "dist/ has no {name}");
        println!("{name:<16} {:>5} KB gzipped, of at most {budget}", bytes.div_ceil(1000));
        over.extend((bytes > budget * 1000).then_some(name));
    }
    ensure!(over.is_empty(), "over the download budget: {}", over.join(", "));
    Ok(())
}

pub fn gzipped_size(bytes: &[u8]) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.len())
}
