//! What a build put beside the page. It is written into the page itself, so the two always agree.

use goodhart_datasets::Published;
use goodhart_experiments::Device;
use serde::{Deserialize, Serialize};

/// The `id` of the element that holds the manifest.
pub const ELEMENT_ID: &str = "manifest";

/// The folder of the site that mirrors the catalogue.
pub const MIRROR_FOLDER: &str = "published";

/// The script that keeps the site for use offline. Browsers look for updates under this name, so it never changes.
pub const SERVICE_WORKER: &str = "service-worker.js";

/// The site's WebAssembly. Each is a program of that name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Module {
    /// The first view.
    Goodhart,
    Pages,
    Compute,
    Files,
    /// The readers of xlsx, Parquet, YAML and HTML.
    Formats,
    TrainCpu,
    TrainWebgpu,
    LanguageCpu,
    LanguageWebgpu,
}

impl Module {
    /// Those that the story can do without. They take longest to build and to download.
    pub const LATE: [Self; 3] = [Self::TrainWebgpu, Self::LanguageCpu, Self::LanguageWebgpu];

    pub const fn for_training(device: Device, is_pretrained: bool) -> Self {
        [[Self::TrainCpu, Self::TrainWebgpu], [Self::LanguageCpu, Self::LanguageWebgpu]][is_pretrained as usize]
            [device as usize]
    }
}

/// Paths are relative to the page.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    /// Each module's name and script. A path holds a hash, so a stale copy is never used.
    pub modules: Vec<(String, String)>,
    /// Whether `cargo xtask serve` builds the [`Module::LATE`] ones after the page has opened.
    pub has_late: bool,
    /// The name of this build, if it can be kept for use offline.
    pub build: Option<String>,
    /// The ids of the published sets of which the site has a copy.
    pub mirrored: Vec<String>,
}

impl Manifest {
    pub fn script(&self, module: Module) -> &str {
        self.modules.iter().find(|(name, _)| name == module.into_str()).map_or("", |(_, path)| path)
    }

    /// Whether the site has its own copy of a published set.
    pub fn mirrors(&self, set: impl Into<Published>) -> bool {
        let set = set.into();
        self.mirrored.iter().any(|id| id == set.id())
    }
}
