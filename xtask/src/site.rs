//! Trunk builds the page; its hook comes back here for the workers and the published sets.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use goodhart_formats::manifest::{self, Manifest};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::shell::{self, Run, command};
use crate::{mirror, modules, offline, policy, preview, tools};

pub fn serve(arguments: &[String]) -> Result<()> {
    tools::for_building()?;
    command("trunk serve").args(arguments).run()
}

/// Writes `dist/` and `dist.zip`, with the published sets from `mirror` if there is one.
pub fn build(mirror: Option<&Path>) -> Result<()> {
    tools::for_building()?;
    command("trunk build").envs(mirror.map(|folder| (mirror::VARIABLE, folder))).run()?;
    shell::write(Path::new("dist.zip"), pack(Path::new("dist"))?)?;
    eprintln!("The site is in dist/, and in dist.zip");
    Ok(())
}

/// With `index.html` at the top, as hosts that take a zip expect.
fn pack(site: &Path) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in shell::contents(site)? {
        archive.start_file(path, SimpleFileOptions::default().compression_method(CompressionMethod::Deflated))?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Completes the build that Trunk has staged.
pub fn stage() -> Result<()> {
    let site = PathBuf::from(std::env::var_os("TRUNK_STAGING_DIR").context("only Trunk runs this, as a hook")?);
    let mut manifest = Manifest {
        cpu_worker: modules::CPU.add_to(&site)?,
        webgpu_worker: modules::WEBGPU.add_to(&site)?,
        language_workers: [modules::LANGUAGE_CPU.add_to(&site)?, modules::LANGUAGE_WEBGPU.add_to(&site)?],
        analysis_worker: modules::ANALYSIS.add_to(&site)?,
        files_worker: modules::FILES.add_to(&site)?,
        audit_pages: modules::AUDIT_PAGES.add_to(&site)?,
        study_pages: modules::STUDY_PAGES.add_to(&site)?,
        fix_pages: modules::FIX_PAGES.add_to(&site)?,
        stats_pages: modules::STATS_PAGES.add_to(&site)?,
        stats_worker: modules::STATS.add_to(&site)?,
        test_pages: modules::TEST_PAGES.add_to(&site)?,
        quiz_worker: modules::QUIZ.add_to(&site)?,
        story_pages: modules::STORY_PAGES.add_to(&site)?,
        teach_pages: modules::TEACH_PAGES.add_to(&site)?,
        build: None,
        mirrored: mirror::add_to(&site)?,
    };

    let page = site.join("index.html");
    let html = preview::complete(&String::from_utf8(shell::read(&page)?)?);
    shell::write(&page, &html)?;
    // Under `trunk serve`, a kept copy would hide each edit.
    manifest.build = (!html.contains(policy::RELOADER)).then(|| offline::name_build(&site)).transpose()?;
    ensure!(html.contains("</head>"), "index.html has no </head> to put the manifest before");
    let (id, json) = (manifest::ELEMENT_ID, serde_json::to_string(&manifest)?);
    let html =
        html.replacen("</head>", &format!("<script type=\"application/json\" id=\"{id}\">{json}</script>\n</head>"), 1);
    shell::write(&page, policy::add_to(&html)?)?;
    manifest.build.map_or(Ok(()), |build| offline::add_to(&site, &build))
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn the_zip_holds_each_file_under_its_path_in_the_site() {
        let prose = Path::new("../public/prose");
        let mut archive = zip::ZipArchive::new(Cursor::new(pack(prose).unwrap())).unwrap();
        let mut bytes = Vec::new();
        archive.by_name("study/leak.html").unwrap().read_to_end(&mut bytes).unwrap();
        assert_eq!(bytes, shell::read(&prose.join("study/leak.html")).unwrap());
        assert_eq!(archive.len(), shell::files_under(prose).unwrap().len());
    }
}
