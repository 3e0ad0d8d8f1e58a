//! Requests that cannot hang: each is given up once nothing has arrived for a while. An error ends a sentence.

use gloo_net::http::{Request, RequestBuilder, Response};
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, ReadableStreamDefaultReader, ReadableStreamReadResult};

use super::task::within;

pub const BROKEN: &str = "the connection failed";
/// For the site's own files, in seconds.
pub const PATIENCE: u32 = 30;

/// A response whose body is still arriving. Dropping it gives up the request.
pub struct Fetch {
    pub response: Response,
    reader: Option<ReadableStreamDefaultReader>,
    patience: u32,
    _abort: AbortOnDrop,
}

struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Fetch {
    /// `patience` is the longest silence, in seconds.
    pub async fn send(request: RequestBuilder, body: Option<String>, patience: u32) -> Result<Self, String> {
        let abort = AbortOnDrop(AbortController::new().map_err(|_| BROKEN)?);
        let request = request.abort_signal(Some(&abort.0.signal())).body(body).map_err(|_| BROKEN)?;
        let response = wait(patience, request.send()).await?;
        let reader = response.body().map(|body| body.get_reader().unchecked_into());
        Ok(Self { response, reader, patience, _abort: abort })
    }

    /// The next piece of the body, if there is more.
    pub async fn piece(&self) -> Result<Option<Uint8Array>, String> {
        let Some(reader) = &self.reader else { return Ok(None) };
        let read: ReadableStreamReadResult = wait(self.patience, JsFuture::from(reader.read())).await?.unchecked_into();
        Ok(read.get_value().dyn_into().ok())
    }

    pub async fn bytes(&self) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        while let Some(piece) = self.piece().await? {
            bytes.append(&mut piece.to_vec());
        }
        Ok(bytes)
    }
}

async fn wait<T, E>(seconds: u32, work: impl Future<Output = Result<T, E>>) -> Result<T, String> {
    let outcome = within(seconds, work).await.ok_or_else(|| format!("nothing arrived for {seconds} seconds"))?;
    outcome.map_err(|_| BROKEN.into())
}

pub async fn bytes(address: &str, patience: u32) -> Result<Vec<u8>, String> {
    match Fetch::send(Request::get(address), None, patience).await? {
        fetch if fetch.response.ok() => fetch.bytes().await,
        fetch => Err(format!("the server answered {}", fetch.response.status())),
    }
}

pub async fn text(address: &str) -> Result<String, String> {
    String::from_utf8(bytes(address, PATIENCE).await?).map_err(|_| "it is not text".into())
}
