//! Fused operations for burn, an operation to a file. Each has a backward pass of its own, SIMD code for the CPU, a
//! shader for WebGPU, and a `plain` version in burn's own operations, which explains it and tests it.
//!
//! A model's weights are one tensor of one row, and a layer is a place in it. So a step has one gradient to clear and
//! one update to make. A batch has a row for each token, and no padding.

pub mod check;

mod graph;
mod lanes;
mod launch;
mod ops;
mod precision;
mod product;
#[cfg(any(test, feature = "webgpu"))]
mod source;
#[cfg(feature = "webgpu")]
mod webgpu;

pub use graph::is_cpu;
pub use launch::zeros;
pub use ops::activation::Activation;
pub use ops::adamw::AdamW;
pub use ops::attention::{Attention, Span};
pub use ops::elementwise::{add, join, multiply};
pub use ops::frozen::{Adapted, Frozen};
pub use ops::likelihood::{Targets, likeliest};
pub use ops::linear::Linear;
pub use ops::norm::Norm;
pub use ops::rotary::Rotary;
pub use ops::sums::{Sums, Term};
pub use precision::Precision;

/// Every operation takes and gives these, in `f32`, a row after another.
pub type Matrix = burn::tensor::Tensor<2>;
