//! The worker that adapts pretrained models on WebGPU.

use goodhart_models::webgpu::{PLAIN, open};
use goodhart_workers::training::{Pretrained, post, serve};

fn main() {
    serve::<Pretrained>(open::<PLAIN>(post));
}
