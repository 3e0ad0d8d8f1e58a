//! Has a model's files at hand before a run, and downloads nothing until a button has said how much.

use goodhart_charts::words::download_size;
use goodhart_formats::checkpoint::{self, CONFIG, Config, MOST_JSON_BYTES, ModelError, TOKENIZER, WEIGHTS, hub};
use goodhart_protocol::{Base, Failure, ModelFiles};
use goodhart_study::family;
use goodhart_study::language::{MOST_MEGABYTES, Shape};
use js_sys::{Reflect, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Url};

use super::{Files, cache, download};
use crate::run::{Gate, Phase, Runner, Turn};
use crate::site;

const NO_FOLDER: &str = "Choose the model’s folder first.";

/// A model's files, each with an address at which a worker can read it.
pub struct Held {
    pub base: Base,
    pub bytes: u64,
    /// Whether it will still be here after a reload.
    pub kept: bool,
    addresses: Vec<(String, String)>,
}

impl Held {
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

/// Signals may be gone by the time a download ends, hence each `try_`.
#[derive(Clone, Copy)]
pub struct Supply {
    runner: Runner,
    /// Nothing until the cache has been listed.
    pub held: RwSignal<Option<Vec<Held>>>,
    /// The size of the last model that was looked up.
    sized: RwSignal<Option<(Base, u64)>>,
    /// Why the browser would not keep the last model.
    pub trouble: RwSignal<Option<String>>,
    /// Why the last folder is of no use.
    pub refusal: RwSignal<Option<String>>,
}

impl Supply {
    pub fn provide(runner: Runner) {
        let (held, sized, trouble, refusal) = Default::default();
        let supply = Self { runner, held, sized, trouble, refusal };
        provide_context(supply);
        runner.set_gate(Gate {
            label: Callback::new(move |usual| supply.label(usual)),
            open: Callback::new(move |turn| spawn_local(async move { runner.resume(turn, supply.obtain(turn).await) })),
        });
        spawn_local(async move { supply.list().await });
        Effect::new(move || {
            if let Phase::Failed(Failure::Model { damaged: true, .. }) = runner.phase.get() {
                supply.remove(runner.settings.get_untracked().base);
            }
        });
    }

    pub fn has(self, base: &Base) -> bool {
        self.held.read().iter().flatten().any(|held| held.base == *base)
    }

    pub fn remove(self, base: Base) {
        self.held.write().iter_mut().for_each(|held| held.retain(|held| held.base != base));
        spawn_local(async move { drop(cache::remove(&base).await) });
    }

    /// Takes the model among a folder's files, each with its path.
    pub fn take_folder(self, all: Files) {
        self.runner.cancel();
        spawn_local(async move {
            let taken = async {
                let order = checkpoint::choose(&all.iter().map(|file| file.0.clone()).collect::<Vec<_>>())?;
                let bare =
                    |place: usize| (all[place].0.rsplit('/').next().unwrap_or_default().into(), all[place].1.clone());
                let files: Files = order.into_iter().map(bare).collect();
                vet(&files[0].1).await?;
                self.hold(Base::Folder, &files).await;
                Ok::<_, ModelError>(())
            };
            self.refusal.try_set(taken.await.err().map(|error| error.to_string()));
        });
    }

    /// The main button's, given its `usual` one.
    fn label(self, usual: &'static str) -> String {
        let base = self.runner.settings.read().base;
        match (base, self.size(&base)) {
            (Base::Hub(_), _) if self.has(&base) => usual.into(),
            (Base::Hub(_), None) => "Look up its size".into(),
            (Base::Hub(_), Some(bytes)) => format!("Download {} and {}", download_size(bytes), usual.to_lowercase()),
            _ => usual.into(),
        }
    }

    fn size(self, base: &Base) -> Option<u64> {
        let pinned = hub::pinned(base).map(|model| model.files.iter().map(|file| file.0).sum());
        pinned.or_else(|| Some(self.sized.try_get()?.filter(|sized| sized.0 == *base)?.1))
    }

    /// Nothing if it only looked the model up.
    async fn obtain(self, turn: Turn) -> Result<Option<ModelFiles>, Failure> {
        let Some(base) = self.runner.settings.try_with_untracked(|settings| settings.base) else { return Ok(None) };
        self.list().await;
        let addresses = || {
            let find =
                |held: &Option<Vec<Held>>| Some(held.iter().flatten().find(|it| it.base == base)?.addresses.clone());
            self.held.try_with_untracked(find).flatten()
        };
        match (base, untrack(|| self.size(&base))) {
            (Base::Vectors(_), _) => {
                return Ok(Some(ModelFiles {
                    files: vec![(String::new(), site::address_of(family::PATH))],
                    room: room(),
                }));
            }
            _ if addresses().is_some() => {}
            (Base::Folder, _) => return Err(Failure::Model { message: NO_FOLDER.into(), damaged: false }),
            (Base::Hub(_), None) => drop(self.sized.try_set(Some((base, look_up(&base).await?)))),
            (Base::Hub(_), Some(total)) => self.hold(base, &self.fetch(base, total, turn).await?).await,
        }
        Ok(addresses().map(|files| ModelFiles { files, room: room() }))
    }

    async fn fetch(self, base: Base, total: u64, turn: Turn) -> Result<Files, Failure> {
        let (mut files, mut before) = (Files::new(), 0);
        for name in hub::FILES {
            let progress = |bytes| self.runner.note_download(turn, (before + bytes) as f64 / total as f64);
            let blob = download::file(&base, name, progress).await?;
            if name == CONFIG {
                vet(&blob).await?;
            }
            before += blob.size() as u64;
            files.push((name.into(), blob));
        }
        Ok(files)
    }

    async fn hold(self, base: Base, files: &Files) {
        let kept = cache::keep(&base, files).await;
        self.held.try_update(|all| {
            let all = all.get_or_insert_default();
            all.retain(|held| held.base != base);
            all.push(Held::new(base, files, kept.is_ok()));
        });
        self.trouble.try_set(kept.err());
    }

    /// Finds what earlier visits kept, once.
    async fn list(self) {
        if self.held.try_with_untracked(Option::is_none) == Some(true) {
            let kept = cache::list().await.unwrap_or_default();
            let held = kept.iter().map(|(base, files)| Held::new(*base, files, true));
            self.held.try_update(|all| _ = all.get_or_insert_with(|| held.collect()));
        }
    }
}

/// The size of a model that could be loaded. If the server will not say, two bytes for each weight.
async fn look_up(base: &Base) -> Result<u64, Failure> {
    let shape = vet(&download::file(base, CONFIG, |bytes| bytes <= MOST_JSON_BYTES).await?).await?;
    let weights = download::size(base, WEIGHTS).await?.unwrap_or(2 * shape.parameters() as u64);
    Ok(weights + download::size(base, TOKENIZER).await?.unwrap_or(0))
}

/// Refuses a model by its configuration alone, before anything large is read.
async fn vet(config: &Blob) -> Result<Shape, ModelError> {
    let unreadable = |_| ModelError::damaged(CONFIG, "the browser could not open it");
    let start = config.slice_with_f64_and_f64(0.0, MOST_JSON_BYTES as f64).map_err(unreadable)?;
    let config =
        Config::read(&Uint8Array::new(&JsFuture::from(start.array_buffer()).await.map_err(unreadable)?).to_vec())?;
    config.check_room(0, room())?;
    Ok(config.shape)
}

/// Half of the device's memory, where the browser says what that is.
fn room() -> f64 {
    let gigabytes = Reflect::get(&window().navigator(), &"deviceMemory".into()).ok().and_then(|it| it.as_f64());
    gigabytes.map_or(MOST_MEGABYTES, |gigabytes| MOST_MEGABYTES.min(500.0 * gigabytes))
}
