//! Builds each worker, and each module of pages, into a folder named after its contents.
//!
//! Trunk could build workers, but it leaves their names unhashed, so that a browser might pair a new page
//! with an old worker, and it runs wasm-bindgen on them again after every edit to a style sheet.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::shell::{self, Run, command};
use crate::tools::WASM;

/// Starts the module, and turns a failure into the worker's `error` event.
const LOADER: &str = "import start from \"./bindings.js\";\nstart().catch((error) => self.reportError(error));\n";

pub struct Module {
    package: &'static str,
    profile: &'static str,
    /// Its folder in the site, and the script there that is asked for.
    place: (&'static str, &'static str),
}

const WORKER: (&str, &str) = ("workers", "worker.js");
const PART: (&str, &str) = ("parts", "bindings.js");

pub const CPU: Module = Module { package: "train-cpu", profile: "release", place: WORKER };
pub const WEBGPU: Module = Module { package: "train-webgpu", profile: "webgpu", place: WORKER };
pub const LANGUAGE_CPU: Module = Module { package: "language-cpu", profile: "release", place: WORKER };
pub const LANGUAGE_WEBGPU: Module = Module { package: "language-webgpu", profile: "webgpu", place: WORKER };
pub const ANALYSIS: Module = Module { package: "analysis", profile: "analysis", place: WORKER };
pub const STATS: Module = Module { package: "stats", profile: "analysis", place: WORKER };
pub const QUIZ: Module = Module { package: "quiz", profile: "analysis", place: WORKER };
pub const FILES: Module = Module { package: "files", profile: "release", place: WORKER };
pub const AUDIT_PAGES: Module = Module { package: "audit-pages", profile: "release", place: PART };
pub const STUDY_PAGES: Module = Module { package: "study-pages", profile: "release", place: PART };
pub const STATS_PAGES: Module = Module { package: "stats-pages", profile: "release", place: PART };
pub const TEST_PAGES: Module = Module { package: "test-pages", profile: "release", place: PART };
pub const FIX_PAGES: Module = Module { package: "fix-pages", profile: "release", place: PART };
pub const STORY_PAGES: Module = Module { package: "story-pages", profile: "release", place: PART };
pub const TEACH_PAGES: Module = Module { package: "teach-pages", profile: "release", place: PART };

impl Module {
    /// Whether a file, named from the top of the site, is one of its own.
    pub fn owns(&self, path: &str) -> bool {
        path.starts_with(&format!("{}/{}-", self.place.0, self.package))
    }

    /// Returns the path of its script within the site.
    pub fn add_to(&self, site: &Path) -> Result<String> {
        let Self { package, profile, place: (top, script) } = self;
        // One package at a time, or Cargo would give the CPU worker the other's features.
        command(&format!("cargo build --locked --target {WASM} --package {package} --profile {profile}")).run()?;
        let built = shell::target_folder()?.join(WASM).join(profile);
        let module = built.join(package.replace('-', "_")).with_extension("wasm");
        let bytes = shell::read(&module)?;
        let hash = goodhart_formats::short_hash(&[&bytes, LOADER.as_bytes()].concat());

        let cache = built.join(format!("{package}.bound"));
        let bound = cache.join(&hash);
        if !bound.join("worker.js").exists() {
            ensure!(
                !String::from_utf8_lossy(&bytes).contains(".command_export"),
                "{package} would run its static constructors on every call: have it call `__wasm_call_ctors` once"
            );
            std::fs::remove_dir_all(&cache).ok();
            command("wasm-bindgen --target web --no-typescript --remove-name-section --out-name bindings --out-dir")
                .args([&bound, &module])
                .run()?;
            shell::write(&bound.join("worker.js"), LOADER)?;
        }

        let folder = format!("{top}/{package}-{hash}");
        for file in shell::files_under(&bound)? {
            shell::write(&site.join(&folder).join(file.strip_prefix(&bound)?), shell::read(&file)?)?;
        }
        Ok(format!("{folder}/{script}"))
    }
}
