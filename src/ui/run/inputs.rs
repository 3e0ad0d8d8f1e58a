//! What a run needs besides its settings: published sets, one's own benchmark, and a checkpoint's files.

use futures_util::future::LocalBoxFuture;
use goodhart_benchmark::Dataset;
use goodhart_datasets::Published;
use goodhart_experiments::{Settings, Source, keys};
use goodhart_protocol::Failure;
use goodhart_protocol::manifest::{MIRROR_FOLDER, Manifest};
use goodhart_protocol::training::{ModelFiles, Origin};
use leptos::prelude::*;

use crate::platform::site;

type Later<T> = LocalBoxFuture<'static, T>;
/// Finds the items of a kept benchmark by its id.
type Benchmarks = fn(String) -> Later<Option<Dataset>>;

#[derive(Clone, Copy)]
pub struct Checkpoints {
    /// The main button's label, given its usual one.
    pub label: Callback<&'static str, String>,
    /// Gives nothing if the visitor has to press again, having seen the size.
    pub fetch: Callback<(), Later<Result<Option<ModelFiles>, Failure>>>,
}

/// The pages that offer checkpoints or benchmarks fill those in, so that the first view does not link their code.
#[derive(Clone, Copy)]
pub struct Inputs {
    manifest: StoredValue<Manifest>,
    /// The sets that the visitor has agreed to download from their source.
    pub downloads: RwSignal<Vec<Published>>,
    pub checkpoints: StoredValue<Option<Checkpoints>>,
    pub benchmarks: StoredValue<Option<Benchmarks>>,
}

impl Inputs {
    pub fn new() -> Self {
        let (downloads, checkpoints, benchmarks) = Default::default();
        Self { manifest: StoredValue::new(site::manifest()), downloads, checkpoints, benchmarks }
    }

    /// The published sets that are wanted, where the site has no copy and the visitor has not asked for the download.
    pub fn lacking(self, settings: &Settings) -> Vec<Published> {
        let at_hand = |set| self.manifest.read_value().mirrors(set) || self.downloads.read().contains(&set);
        settings.sets().into_iter().filter(|&it| settings.source() == Source::Published && !at_hand(it)).collect()
    }

    /// The main button's label, given its `usual` one.
    pub fn label(self, usual: &'static str) -> String {
        self.checkpoints.get_value().map_or(usual.into(), |it| it.label.run(usual))
    }

    pub async fn model(self) -> Result<Option<ModelFiles>, Failure> {
        match self.checkpoints.get_value() {
            Some(checkpoints) => checkpoints.fetch.run(()).await,
            None => Ok(Some(ModelFiles::default())),
        }
    }

    /// Where the worker finds each set.
    pub async fn origins(self, settings: &Settings) -> Result<Vec<Origin>, Failure> {
        if settings.source() == Source::Own {
            let find = self.benchmarks.get_value().ok_or(Failure::NoBenchmark)?;
            return Ok(vec![Origin::Own(find(settings.value(keys::SET)).await.ok_or(Failure::NoBenchmark)?)]);
        }
        let origin = |set| match self.manifest.read_value().mirrors(set) {
            true => Origin::Site(site::address_of(MIRROR_FOLDER)),
            false => Origin::Source,
        };
        Ok(settings.sets().into_iter().map(origin).collect())
    }
}
