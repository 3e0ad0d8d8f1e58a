//! The worker that adapts pretrained models on WebGPU.
#![cfg(target_arch = "wasm32")]

use goodhart_lab::webgpu::{PLAIN, open};
use goodhart_worker_shell::{post, serve_pretrained};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    serve_pretrained(open::<PLAIN>(post));
}
