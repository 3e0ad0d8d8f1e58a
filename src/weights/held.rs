//! A model's files at hand, and getting them there.

use goodhart_formats::checkpoint::{CONFIG, Config, MOST_JSON_BYTES, ModelError, hub};
use goodhart_protocol::{Base, Failure, ModelFiles};
use goodhart_study::language::{MOST_MEGABYTES, Shape};
use js_sys::{Reflect, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Url};

use super::{Files, cache, download};

/// A model's files, each with an address at which a worker can read it.
pub struct Held {
    pub base: Base,
    pub bytes: u64,
    /// Whether it will still be here after a reload.
    pub kept: bool,
    addresses: Vec<(String, String)>,
}

impl Held {
    /// Keeps them for next time, and says why if it cannot.
    pub(super) async fn keep(base: Base, files: &Files) -> (Self, Option<String>) {
        let kept = cache::keep(&base, files).await;
        (Self::new(base, files, kept.is_ok()), kept.err())
    }

    /// For a worker. The addresses last as long as this does.
    pub fn files(&self) -> ModelFiles {
        ModelFiles { files: self.addresses.clone(), room: room() }
    }

    fn new(base: Base, files: &Files, kept: bool) -> Self {
        let address =
            |(name, blob): &(String, Blob)| (name.clone(), Url::create_object_url_with_blob(blob).unwrap_or_default());
        let bytes = files.iter().map(|(_, blob)| blob.size() as u64).sum();
        Self { base, bytes, kept, addresses: files.iter().map(address).collect() }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.addresses.iter().for_each(|(_, address)| drop(Url::revoke_object_url(address)));
    }
}

/// What earlier visits kept.
pub async fn kept() -> Vec<Held> {
    cache::list().await.unwrap_or_default().iter().map(|(base, files)| Held::new(*base, files, true)).collect()
}

pub fn pinned_size(base: &Base) -> Option<u64> {
    hub::pinned(base).map(|model| model.files.iter().map(|file| file.0).sum())
}

/// Downloads a model and keeps it, or says why it could not be kept. `wanted` hears how many bytes have come, and says
/// whether to go on.
pub async fn fetch(base: Base, wanted: impl Fn(u64) -> bool) -> Result<(Held, Option<String>), Failure> {
    let (mut files, mut before) = (Files::new(), 0);
    for name in hub::FILES {
        let blob = download::file(&base, name, |bytes| wanted(before + bytes)).await?;
        if name == CONFIG {
            vet(&blob).await?;
        }
        before += blob.size() as u64;
        files.push((name.into(), blob));
    }
    Ok(Held::keep(base, &files).await)
}

/// Refuses a model by its configuration alone, before anything large is read.
pub(super) async fn vet(config: &Blob) -> Result<Shape, ModelError> {
    let unreadable = |_| ModelError::damaged(CONFIG, "the browser could not open it");
    let start = config.slice_with_f64_and_f64(0.0, MOST_JSON_BYTES as f64).map_err(unreadable)?;
    let config =
        Config::read(&Uint8Array::new(&JsFuture::from(start.array_buffer()).await.map_err(unreadable)?).to_vec())?;
    config.check_room(0, room())?;
    Ok(config.shape)
}

/// Half of the device's memory, where the browser says what that is.
pub(super) fn room() -> f64 {
    let gigabytes = Reflect::get(&window().navigator(), &"deviceMemory".into()).ok().and_then(|it| it.as_f64());
    gigabytes.map_or(MOST_MEGABYTES, |gigabytes| MOST_MEGABYTES.min(500.0 * gigabytes))
}
