//! The worker that adapts pretrained models on the CPU, with SIMD.

use goodhart_models::Backend;
use goodhart_workers::training::{Pretrained, serve};

fn main() {
    serve::<Pretrained>(async { Ok(Backend::cpu()) });
}
