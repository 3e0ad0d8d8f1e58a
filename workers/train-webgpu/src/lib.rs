//! The worker that trains on WebGPU.
#![cfg(target_arch = "wasm32")]

use goodhart_lab::webgpu::{FUSED, open};
use goodhart_worker_shell::{post, serve};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    serve(open::<FUSED>(post));
}
