//! Gets an experiment its items: generated on the spot, or downloaded and checked.

use std::rc::Rc;

use goodhart_benchmark::{Dataset, Scenario};
use goodhart_formats::catalogue::{self, File};
use goodhart_formats::published;
use goodhart_protocol::{CheatSettings, Event, Failure, Origin, Source, Stage};
use goodhart_study::Library;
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
            sets.push((scenario, read(scenario, origin).await?));
        }
        Ok(self.0.insert(published::library(sets).into()).clone())
    }
}

async fn read(scenario: Scenario, origin: &Origin) -> Result<Dataset, Failure> {
    let mut contents = Vec::new();
    for file in catalogue::set(scenario).files {
        let mut bytes = download(file, origin, RequestCache::Default).await?;
        if !file.matches(&bytes) {
            // A bad copy in the browser's cache would otherwise spoil every later try.
            bytes = download(file, origin, RequestCache::Reload).await?;
        }
        contents.push(bytes);
        post(Event::Progress(0.0));
    }
    published::read(scenario, &contents)
}

async fn download(file: &File, origin: &Origin, cache: RequestCache) -> Result<Vec<u8>, Failure> {
    let url = match origin {
        Origin::Site(folder) => format!("{folder}/{}", file.mirror_path()),
        Origin::Source => file.url(),
    };
    let failure = |reason: String| Failure::Download { file: file.name().into(), reason };
    let broken = |_: JsValue| failure("the connection failed".into());

    let options = RequestInit::new();
    options.set_cache(cache);
    let response: Response =
        JsFuture::from(scope().fetch_with_str_and_init(&url, &options)).await.map_err(broken)?.unchecked_into();
    if !response.ok() {
        return Err(failure(format!("the server answered {}", response.status())));
    }
    let buffer = JsFuture::from(response.array_buffer().map_err(broken)?).await.map_err(broken)?;
    Ok(Uint8Array::new(&buffer).to_vec())
}
