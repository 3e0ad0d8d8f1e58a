//! The worker that adapts pretrained models on WebGPU.

use goodhart_models::webgpu::{FUSED, language_outcomes, open};
use goodhart_workers::training::{Pretrained, post, serve};

fn main() {
    serve::<Pretrained>(open(language_outcomes::<FUSED>, post));
}
