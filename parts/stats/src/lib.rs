//! The pages on votes, per-item results and speed, as a module that is loaded when one of them is opened.
//!
//! Their code is in the app's own library. Each module links only what its entry point reaches.
#![cfg(target_arch = "wasm32")]

use wasm_bindgen::prelude::*;

/// Shows the page that the address names, and returns the function that takes it away again.
#[wasm_bindgen]
pub fn mount(parent: web_sys::HtmlElement) -> JsValue {
    goodhart::mount_stats_pages(parent)
}
