//! Gets an experiment its items: generated on the spot, or downloaded and checked.

use std::rc::Rc;

use goodhart_benchmark::{Dataset, Task, generate};
use goodhart_formats::catalogue;
use goodhart_formats::published;
use goodhart_protocol::{CheatSettings, Event, Failure, Origin, Published, Source, Stage};
use goodhart_study::family::Family;
use goodhart_study::{Library, tuning};
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{RequestCache, RequestInit, Response};

use crate::{post, scope};

/// The published sets, once they have been read. A worker serves only one experiment, so they never change.
#[derive(Default)]
pub struct Shelf(Option<Rc<Library>>);

impl Shelf {
    pub async fn library(
        &mut self,
        settings: &CheatSettings,
        seed: u32,
        origins: &[Origin],
    ) -> Result<Rc<Library>, Failure> {
        post(Event::Stage(Stage::Loading));
        if settings.source == Source::Builtin {
            return Ok(Library::generated(settings, seed).into());
        }
        if let Some(library) = &self.0 {
            return Ok(library.clone());
        }
        let mut sets = Vec::new();
        for (scenario, origin) in settings.scenarios().into_iter().zip(origins) {
            let set = match origin {
                Origin::Own(set) => set.clone(),
                _ => published::read(scenario, &contents(scenario.into(), origin).await?)?,
            };
            sets.push((scenario, set));
        }
        Ok(self.0.insert(published::library(sets).into()).clone())
    }
}

/// The tasks of train-before-test.
pub async fn tasks(settings: &CheatSettings, origins: &[Origin]) -> Result<Vec<Dataset>, Failure> {
    post(Event::Stage(Stage::Loading));
    let mut sets = Vec::new();
    for (task, origin) in Task::ALL.into_iter().zip(origins) {
        sets.push(match settings.source {
            Source::Builtin => generate::classified(task, tuning::TESTING.end, settings.seed),
            _ => published::read_task(task, &contents(task.into(), origin).await?)?,
        });
    }
    Ok(sets)
}

/// The pretrained family's file.
pub async fn family(address: &str) -> Result<Vec<u8>, Failure> {
    let is_sound = |bytes: &[u8]| Family::read(bytes).is_some();
    let file = download(address, is_sound).await.map_err(Failure::Family)?;
    if is_sound(&file) { Ok(file) } else { Err(Failure::Family("the file is cut off or damaged".into())) }
}

async fn contents(set: Published, origin: &Origin) -> Result<Vec<Vec<u8>>, Failure> {
    let mut contents = Vec::new();
    for file in catalogue::set(set).files {
        let url = match origin {
            Origin::Site(folder) => format!("{folder}/{}", file.mirror_path()),
            _ => file.url(),
        };
        let bytes = download(&url, |bytes| file.matches(bytes)).await;
        contents.push(bytes.map_err(|reason| Failure::Download { file: file.name().into(), reason })?);
        post(Event::Progress(0.0));
    }
    Ok(contents)
}

/// A bad copy in the browser's cache would spoil every later try, so a file that is not sound is fetched once more.
async fn download(url: &str, is_sound: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>, String> {
    let bytes = fetch(url, RequestCache::Default).await?;
    if is_sound(&bytes) { Ok(bytes) } else { fetch(url, RequestCache::Reload).await }
}

async fn fetch(url: &str, cache: RequestCache) -> Result<Vec<u8>, String> {
    let broken = |_: JsValue| "the connection failed".to_owned();
    let options = RequestInit::new();
    options.set_cache(cache);
    let response: Response =
        JsFuture::from(scope().fetch_with_str_and_init(url, &options)).await.map_err(broken)?.unchecked_into();
    if !response.ok() {
        return Err(format!("the server answered {}", response.status()));
    }
    let buffer = JsFuture::from(response.array_buffer().map_err(broken)?).await.map_err(broken)?;
    Ok(Uint8Array::new(&buffer).to_vec())
}
