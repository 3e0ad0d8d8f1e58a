//! Fetching a model's files from huggingface.co.

use gloo_timers::callback::Timeout;
use goodhart_formats::checkpoint::hub;
use goodhart_protocol::{Base, Failure};
use js_sys::{Array, Reflect, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Blob, ReadableStreamDefaultReader, RequestCache, RequestInit, Response};

const PATIENCE_MILLISECONDS: u32 = 60_000;
/// Pieces are handed to the browser in lots of this size, so that it can move them to disk.
const LOT_BYTES: u64 = 1 << 23;

/// A request that is given up when it stalls, or is dropped.
struct Line {
    controller: AbortController,
    _patience: Timeout,
}

impl Line {
    fn new(controller: AbortController) -> Self {
        let stalled = controller.clone();
        Self { controller, _patience: Timeout::new(PATIENCE_MILLISECONDS, move || stalled.abort()) }
    }

    /// Starts the wait afresh.
    fn heard(&mut self) {
        let stalled = self.controller.clone();
        self._patience = Timeout::new(PATIENCE_MILLISECONDS, move || stalled.abort());
    }

    async fn ask(&self, url: &str, method: &str) -> Result<Response, String> {
        let options = RequestInit::new();
        options.set_method(method);
        options.set_signal(Some(&self.controller.signal()));
        // We keep our own copy, and a bad one in the browser's would spoil every later try.
        options.set_cache(RequestCache::NoStore);
        let response = JsFuture::from(window().fetch_with_str_and_init(url, &options)).await;
        let response: Response = response.map_err(|error| self.broken(error))?.unchecked_into();
        match response.status() {
            200..300 => Ok(response),
            401 | 403 => Err("there is no such model, or it needs a sign-in".into()),
            404 => Err("there is no such file or model".into()),
            status => Err(format!("the server answered {status}")),
        }
    }

    fn broken(&self, _: JsValue) -> String {
        if self.controller.signal().aborted() { "nothing arrived for a minute" } else { "the connection failed" }.into()
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.controller.abort();
    }
}

/// A file's size, if the server says it.
pub async fn size(base: &Base, name: &str) -> Result<Option<u64>, Failure> {
    let length = async { Ok(open()?.ask(&hub::url(base, name), "HEAD").await?.headers().get("content-length")) };
    Ok(length.await.map_err(|reason| failure(base, name, reason))?.ok().flatten().and_then(|text| text.parse().ok()))
}

/// `wanted` hears how many bytes have come, and says whether to go on.
pub async fn file(base: &Base, name: &str, wanted: impl Fn(u64) -> bool) -> Result<Blob, Failure> {
    let pinned = hub::pinned(base).and_then(|model| hub::FILES.iter().zip(model.files).find(|file| *file.0 == name));
    let whole = async {
        let mut line = open()?;
        let body = line.ask(&hub::url(base, name), "GET").await?.body().ok_or("the server sent nothing")?;
        let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
        let join = |parts: &Array| Blob::new_with_blob_sequence(parts).map_err(|_| "the browser has no room for it");
        let (lots, mut lot, mut bytes) = (Array::new(), Array::new(), 0);
        loop {
            let next = JsFuture::from(reader.read()).await.map_err(|error| line.broken(error))?;
            let Ok(piece) = Reflect::get(&next, &"value".into()).and_then(JsCast::dyn_into::<Uint8Array>) else {
                break;
            };
            let before = bytes;
            bytes += u64::from(piece.length());
            lot.push(&piece);
            if bytes / LOT_BYTES > before / LOT_BYTES {
                lots.push(&join(&std::mem::take(&mut lot))?.into());
            }
            if !wanted(bytes) {
                return Err("it was cancelled".to_owned());
            }
            line.heard();
        }
        match pinned {
            Some((_, (size, _))) if bytes != size => Err(format!("{bytes} bytes came, of {size}")),
            _ => Ok(join(&lots.concat(&lot))?),
        }
    };
    whole.await.map_err(|reason| failure(base, name, reason))
}

fn open() -> Result<Line, String> {
    AbortController::new().map(Line::new).map_err(|_| "this browser cannot make the request".into())
}

fn failure(base: &Base, name: &str, reason: String) -> Failure {
    let message = format!(
        "The file {name} of {} could not be downloaded from {}: {reason}. Try again, or load the model from a folder.",
        base.id(),
        hub::HOST,
    );
    Failure::Model { message, damaged: false }
}
