//! The files that are deployed beside the page, and loading them on demand.

use std::sync::Arc;

use goodhart_formats::manifest::{self, Manifest};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, RequestInit, Response, Url};

const PATIENCE_MILLISECONDS: u32 = 30_000;

/// What this build has. Without a manifest it has nothing, and a run says that its worker is missing.
pub fn manifest() -> Manifest {
    let text = document().get_element_by_id(manifest::ELEMENT_ID).and_then(|element| element.text_content());
    text.and_then(|text| Manifest::from_json(&text)).unwrap_or_default()
}

/// The absolute address of a path, for a worker, whose own base is elsewhere.
pub fn address_of(path: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    Url::new_with_base(path, &here).map_or_else(|_| path.to_owned(), |url| url.href())
}

/// A file of the site that is on its way, has arrived, or can be tried again.
pub struct Loading<T> {
    state: RwSignal<Option<Result<Arc<T>, String>>>,
    attempt: Trigger,
}

impl<T> Clone for Loading<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Loading<T> {}

impl<T: Send + Sync + 'static> Loading<T> {
    /// Starts fetching `path`, to be read by `parse`.
    pub fn new(path: String, parse: fn(String) -> Result<T, String>) -> Self {
        let (state, attempt) = (RwSignal::new(None), Trigger::new());
        Effect::new(move || {
            attempt.track();
            state.set(None);
            let path = path.clone();
            spawn_local(async move {
                // The visitor may have left the page meanwhile.
                state.try_set(Some(fetch_text(&path).await.and_then(parse).map(Arc::new)));
            });
        });
        Self { state, attempt }
    }

    pub fn value(self) -> Option<Arc<T>> {
        self.state.get()?.ok()
    }

    pub fn error(self) -> Option<String> {
        self.state.get()?.err()
    }

    pub fn retry(self) {
        self.attempt.notify();
    }
}

pub async fn fetch_text(path: &str) -> Result<String, String> {
    String::from_utf8(fetch_bytes(path).await?).map_err(|_| "it is not text".into())
}

pub async fn fetch_bytes(path: &str) -> Result<Vec<u8>, String> {
    let broken = |_: JsValue| "the connection failed".to_owned();
    let options = RequestInit::new();
    options.set_signal(Some(&AbortSignal::timeout_with_u32(PATIENCE_MILLISECONDS)));
    let response: Response =
        JsFuture::from(window().fetch_with_str_and_init(path, &options)).await.map_err(broken)?.unchecked_into();
    if !response.ok() {
        return Err(format!("the server answered {}", response.status()));
    }
    let buffer = JsFuture::from(response.array_buffer().map_err(broken)?).await.map_err(broken)?;
    Ok(js_sys::Uint8Array::new(&buffer).to_vec())
}
