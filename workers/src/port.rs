//! A worker's end of its line to the page.

use goodhart_protocol::wire::{self, Call, Header};
use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

// Unless a module runs its static constructors itself, the linker runs them again on each call from JavaScript. cubecl
// has so many that a training step on WebGPU would spend more time on them than on anything else.
#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "the linker defines this function, which takes and returns nothing")]
unsafe extern "C" {
    safe fn __wasm_call_ctors();
}

/// Hands each of the page's requests to `serve`, and tells the page that it may begin.
pub fn listen<R: DeserializeOwned>(mut serve: impl FnMut(R) + 'static) {
    #[cfg(target_arch = "wasm32")]
    __wasm_call_ctors();
    // Without this the page would only learn that an instruction was "unreachable".
    std::panic::set_hook(Box::new(|panic| post(&Header::Crashed(panic.to_string()))));
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |message: MessageEvent| {
        let request = wire::decode(&message.data().unchecked_into::<Uint8Array>().to_vec()).map(|(request, _)| request);
        request.map_or_else(|_| post(&Header::Crashed("the page's request was unreadable".into())), &mut serve);
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(&Header::Ready);
}

/// Sends the reply that `work` gives, which must be of the call's own type.
pub fn answer<C: Call>(call: C, work: impl FnOnce(C) -> C::Reply) {
    post(&(Header::Reply, work(call)));
}

/// Tells the page the share of the work that is done.
pub fn progress(done: f32) {
    post(&(Header::Update, done));
}

/// If this fails there is no way left to say so. The page notices the silence.
pub(crate) fn post(message: &impl Serialize) {
    scope().post_message(&Uint8Array::from(wire::encode(message).as_slice())).ok();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
