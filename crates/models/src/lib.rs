//! Tokenizers, networks and training. It knows no browser.
//!
//! Reading a tensor is asynchronous throughout, because on WebGPU a blocking read panics.

pub mod cheat;
pub mod model;
pub mod pretrained;
pub mod reference;
pub mod tokenizer;
pub mod trial;
pub mod tune;
#[cfg(feature = "webgpu")]
pub mod webgpu;

mod cheater;
mod generate;
mod session;
mod training;
mod weigh;

use burn::tensor::{Device, Int, Tensor, TensorData};
use goodhart_protocol::Failure;

/// A device that is ready for tensors, and its name in results.
#[derive(Debug, Clone)]
pub struct Backend {
    device: Device,
    kind: goodhart_experiments::Device,
}

impl Backend {
    /// One thread, with SIMD.
    pub fn cpu() -> Self {
        Self { device: Device::flex(), kind: goodhart_experiments::Device::Cpu }
    }
}

/// burn's errors are chains of causes over many lines, of which only the last says anything.
fn device_failure(error: impl std::fmt::Display) -> Failure {
    let chain = error.to_string();
    let root = chain.split("Backtrace:").next().and_then(|causes| causes.rsplit("Caused by:").next()).unwrap_or(&chain);
    // A read is often the first to fail when a device goes, before word of the loss arrives.
    let unreadable = root.contains("could not be mapped");
    Failure::Device(
        if unreadable { "the GPU was lost, or its results could not be read back" } else { root.trim() }.into(),
    )
}

/// Whole numbers as a tensor of the given shape.
fn indices<const D: usize>(
    values: impl IntoIterator<Item = usize>,
    shape: [usize; D],
    device: &Device,
) -> Tensor<D, Int> {
    Tensor::from_data(TensorData::new(values.into_iter().map(|value| value as i32).collect(), shape), device)
}
