//! Holds the built site to its download budgets.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use goodhart_formats::manifest::MIRROR_FOLDER;
use goodhart_formats::shelf;

use crate::{modules, shell};

/// Whether a file, named from the top of the site, counts towards a budget.
type Belongs = fn(&str) -> bool;

/// In gzipped kilobytes of 1,000 bytes.
const BUDGETS: [(&str, usize, Belongs); 15] = [
    ("first view", 500, is_first_view),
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
    ("CPU worker", 900, |path| modules::CPU.owns(path)),
    ("WebGPU worker", 3500, |path| modules::WEBGPU.owns(path)),
    ("language, CPU", 1600, |path| modules::LANGUAGE_CPU.owns(path)),
    ("language, WebGPU", 4000, |path| modules::LANGUAGE_WEBGPU.owns(path)),
];

/// Everything but the workers, the other pages' modules and prose, the family, the published sets and the boards that the home page does not show.
fn is_first_view(path: &str) -> bool {
    let on_demand = ["workers", "parts", "prose", "family", MIRROR_FOLDER, shelf::FOLDER]
        .iter()
        .any(|folder| path.starts_with(folder));
    !on_demand || path.ends_with("helm-lite.json")
}

/// Prints each size beside its budget, and fails if one is over.
pub fn check() -> Result<()> {
    let site = Path::new("dist");
    let files = shell::files_under(site)?;
    let mut over = Vec::new();
    for (name, budget, belongs) in BUDGETS {
        let mut bytes = 0;
        for file in &files {
            if belongs(&file.strip_prefix(site)?.to_string_lossy()) {
                bytes += gzipped_size(&shell::read(file)?)?;
            }
        }
        ensure!(bytes > 0, "dist/ has no {name}");
        println!("{name:<16} {:>5} KB gzipped, of at most {budget}", bytes.div_ceil(1000));
        over.extend((bytes > budget * 1000).then_some(name));
    }
    ensure!(over.is_empty(), "over the download budget: {}", over.join(", "));
    Ok(())
}

fn gzipped_size(bytes: &[u8]) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.len())
}
