//! Trunk gathers the page, its styles and its files, and serves them. Its hook comes back here for the rest.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use goodhart_protocol::manifest::{self, Manifest, Module};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::modules::{self, EARLY, LATE, RELEASE};
use crate::shell::{self, Run, command};
use crate::{mirror, offline, policy, preview, tools};

/// Tells the hook that it runs under `cargo xtask serve`.
const QUICK: &str = "GOODHART_QUICK";
/// The late workers have no hash, since the page names them before they exist.
const LATE_NAME: &str = "late";

pub fn serve(arguments: &[String]) -> Result<()> {
    tools::for_serving()?;
    std::thread::spawn(add_late_workers);
    command("trunk serve").args(arguments).env(QUICK, "1").run()
}

/// Trunk empties `dist/` at each build, so they are added again after each.
fn add_late_workers() {
    let built = || std::fs::metadata("dist/index.html").and_then(|page| page.modified()).ok();
    let (mut last, nice) = (built(), if which::which("nice").is_ok() { "nice -n 19" } else { "" });
    loop {
        std::thread::sleep(Duration::from_secs(1));
        if built().is_some_and(|now| last.replace(now) != Some(now)) {
            match LATE.cargo(nice).arg("--quiet").run().and_then(|()| LATE.add_to(Path::new("dist"), Some(LATE_NAME))) {
                Ok(_) => eprintln!("The WebGPU and language workers are ready"),
                Err(error) => eprintln!("error: {error:#}"),
            }
        }
    }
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
    let has_late = std::env::var_os(QUICK).is_some();
    let builds: &[_] = if has_late { &[EARLY] } else { &RELEASE };
    let mut modules =
        shell::in_parallel(builds, |build| build.cargo("").run().and_then(|()| build.add_to(&site, None)))?.concat();
    modules.extend(LATE.modules.iter().filter(|_| has_late).map(|&module| modules::entry(module, LATE_NAME)));
    let mut manifest = Manifest { modules, has_late, build: None, mirrored: mirror::add_to(&site)? };

    let page = site.join("index.html");
    let html = preview::complete(&String::from_utf8(shell::read(&page)?)?);
    shell::write(&page, &html)?;
    // Under `trunk serve`, a kept copy would hide each edit.
    manifest.build = (!html.contains(policy::RELOADER)).then(|| offline::name_build(&site)).transpose()?;
    ensure!(html.contains("</head>"), "index.html has no </head> to put the manifest before");
    let (script, id, json) =
        (manifest.script(Module::Goodhart), manifest::ELEMENT_ID, serde_json::to_string(&manifest)?);
    let head = format!(
        "<link rel=\"modulepreload\" href=\"{script}\">\n\
         <link rel=\"preload\" href=\"{}\" as=\"fetch\" type=\"application/wasm\" crossorigin>\n\
         <script type=\"application/json\" id=\"{id}\">{json}</script>\n</head>",
        script.replace(".js", "_bg.wasm"),
    );
    shell::write(&page, policy::add_to(&html.replacen("</head>", &head, 1))?)?;
    manifest.build.map_or(Ok(()), |build| offline::add_to(&site, &build))
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn the_zip_holds_each_file_under_its_path_in_the_site() {
        let docs = Path::new("../docs");
        let mut archive = zip::ZipArchive::new(Cursor::new(pack(docs).unwrap())).unwrap();
        let mut bytes = Vec::new();
        archive.by_name("story/1.png").unwrap().read_to_end(&mut bytes).unwrap();
        assert_eq!(bytes, shell::read(&docs.join("story/1.png")).unwrap());
        assert_eq!(archive.len(), shell::files_under(docs).unwrap().len());
    }
}
