//! The worker that adapts pretrained models on the CPU, with SIMD.
#![cfg(target_arch = "wasm32")]

use goodhart_lab::Backend;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    goodhart_worker_shell::serve_pretrained(async { Ok(Backend::cpu()) });
}
