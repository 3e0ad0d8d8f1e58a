//! The worker that trains on WebGPU.

use goodhart_models::webgpu::{FUSED, open, outcomes};
use goodhart_workers::training::{Scratch, post, serve};

fn main() {
    serve::<Scratch>(open(outcomes::<FUSED>, post));
}
