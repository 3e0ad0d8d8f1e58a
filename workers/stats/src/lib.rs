//! The worker for votes and per-item results.
#![cfg(target_arch = "wasm32")]

use goodhart_formats::inquiry;
use goodhart_worker_port::{listen, progress, send};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    listen(|request| send(&inquiry::answer(request, &mut progress), true));
}
