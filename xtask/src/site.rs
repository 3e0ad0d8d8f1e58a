//! Trunk builds the page; its hook comes back here for the workers and the published sets.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use goodhart_formats::manifest::{self, Manifest};

use crate::shell::{self, Run, command};
use crate::{mirror, modules, policy, tools};

pub fn serve(arguments: &[String]) -> Result<()> {
    tools::for_building()?;
    command("trunk serve").args(arguments).run()
}

/// Writes `dist/`, with the published sets from `mirror` if there is one.
pub fn build(mirror: Option<&Path>) -> Result<()> {
    tools::for_building()?;
    command("trunk build").envs(mirror.map(|folder| (mirror::VARIABLE, folder))).run()
}

/// Completes the build that Trunk has staged.
pub fn stage() -> Result<()> {
    let site = PathBuf::from(std::env::var_os("TRUNK_STAGING_DIR").context("only Trunk runs this, as a hook")?);
    let manifest = Manifest {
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
        mirrored: mirror::add_to(&site)?,
    };

    let page = site.join("index.html");
    let html = String::from_utf8(shell::read(&page)?)?;
    ensure!(html.contains("</head>"), "index.html has no </head> to put the manifest before");
    let (id, json) = (manifest::ELEMENT_ID, serde_json::to_string(&manifest)?);
    let html =
        html.replacen("</head>", &format!("<script type=\"application/json\" id=\"{id}\">{json}</script>\n</head>"), 1);
    shell::write(&page, policy::add_to(&html)?)
}
