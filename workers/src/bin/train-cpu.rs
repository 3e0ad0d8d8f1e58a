//! The worker that trains on the CPU, with SIMD.

use goodhart_models::Backend;
use goodhart_workers::training::{Scratch, serve};

fn main() {
    serve::<Scratch>(async { Ok(Backend::cpu()) });
}
