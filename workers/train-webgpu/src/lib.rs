//! The worker that trains on WebGPU.
#![cfg(target_arch = "wasm32")]

use goodhart_worker_shell::{post, serve};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    serve(goodhart_lab::webgpu::open(post));
}
