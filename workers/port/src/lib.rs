//! A worker's end of its line to the page.
#![cfg(target_arch = "wasm32")]

use goodhart_protocol::wire::{self, Header};
use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// Hands each of the page's requests to `serve`, and tells the page that it may begin.
pub fn listen<R: DeserializeOwned>(serve: impl Fn(R) + 'static) {
    // Without this the page would only learn that an instruction was "unreachable".
    std::panic::set_hook(Box::new(|panic| post(&Header::Crashed(panic.to_string()))));

    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
        let request = wire::decode(&message.data().unchecked_into::<Uint8Array>().to_vec()).map(|(request, _)| request);
        request.map_or_else(|_| post(&Header::Crashed("the page's request was unreadable".into())), &serve);
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(&Header::Ready);
}

/// Sends the page a message, which may be the `last` for its request.
pub fn send(body: &impl Serialize, last: bool) {
    post(&(Header::Body { last }, body));
}

/// Tells the page the share of the work that is done.
pub fn progress(done: f32) {
    post(&Header::Progress(done));
}

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// If this fails there is no way left to say so. The page notices the silence.
fn post(message: &impl Serialize) {
    scope().post_message(&Uint8Array::from(wire::encode(message).as_slice())).ok();
}
