//! What a build put beside the page. It is written into the page itself, so the two always agree.

use goodhart_protocol::{Device, Published};
use serde::{Deserialize, Serialize};

/// The `id` of the element that holds the manifest.
pub const ELEMENT_ID: &str = "manifest";

/// The folder of the site that mirrors the catalogue.
pub const MIRROR_FOLDER: &str = "published";

/// The script that keeps the site for use offline. Browsers look for updates under this name, so it never changes.
pub const SERVICE_WORKER: &str = "service-worker.js";

/// Paths are relative to the page.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    /// The CPU worker's script. Its path holds a hash, so a stale copy is never used.
    pub cpu_worker: String,
    /// The WebGPU worker's script, likewise.
    pub webgpu_worker: String,
    /// The scripts of the workers that adapt pretrained models, on the CPU and on WebGPU, likewise.
    pub language_workers: [String; 2],
    /// The analysis worker's script, likewise.
    pub analysis_worker: String,
    /// The script of the worker that reads and writes files, likewise.
    pub files_worker: String,
    /// The script of the module that holds `#/rank` and `#/data`, likewise.
    pub audit_pages: String,
    /// The script of the module that holds `#/cheat` and `#/probe`, likewise.
    pub study_pages: String,
    /// The script of the module that holds `#/tune` and `#/game`, likewise.
    pub fix_pages: String,
    /// The script of the module that holds `#/arena`, `#/predict`, `#/gap` and `#/ladder`, and of their worker.
    pub stats_pages: String,
    pub stats_worker: String,
    /// The same for `#/test`.
    pub test_pages: String,
    pub quiz_worker: String,
    /// The scripts of the modules that hold the story's last three steps, and the teachers' pages.
    pub story_pages: String,
    pub teach_pages: String,
    /// The name of this build, if it can be kept for use offline.
    pub build: Option<String>,
    /// The ids of the published sets of which the site has a copy.
    pub mirrored: Vec<String>,
}

impl Manifest {
    /// Reads the element's text.
    pub fn from_json(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    /// The script that trains on `device`.
    pub fn worker(&self, device: Device) -> &str {
        match device {
            Device::Cpu => &self.cpu_worker,
            Device::WebGpu => &self.webgpu_worker,
        }
    }

    /// Whether the site has its own copy of a published set.
    pub fn mirrors(&self, set: impl Into<Published>) -> bool {
        let set = set.into();
        self.mirrored.iter().any(|id| id == set.id())
    }
}
