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
mod readback;
mod session;
mod training;
mod weigh;

use burn::tensor::{Device, TensorData};
use goodhart_kernels::Matrix;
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

/// A row after another.
fn matrix(numbers: Vec<f32>, columns: usize, device: &Device) -> Matrix {
    let shape = [numbers.len() / columns, columns];
    Matrix::from_data(TensorData::new(numbers, shape), &device.clone().without_autodiff())
}
