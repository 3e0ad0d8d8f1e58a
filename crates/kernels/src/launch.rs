//! Runs a kernel where its tensors are: as a closure on the CPU, or as a shader on WebGPU.

use burn::backend::Flex;
use burn::tensor::{Device, Int, Tensor, TensorData};

use crate::graph::{is_cpu, primitive};
use crate::{Matrix, Precision};

/// A kernel's WebGPU side. [`crate::source`] writes the declarations that its code relies on.
#[derive(Default)]
#[cfg_attr(not(feature = "webgpu"), allow(dead_code))]
pub(crate) struct Shader<'a> {
    pub code: &'static str,
    /// The functions to run in turn, each with its number of threads.
    pub runs: &'a [(&'static str, usize)],
    /// The names of the tensors that are read, and then of those that are written.
    pub tensors: &'static [&'static str],
    /// `table` in the code.
    pub table: Option<&'a Table>,
    /// The fields of `it` in the code. They may change without its being compiled again.
    pub values: &'a [(&'static str, Value)],
    /// `FIXED` in the code, which is compiled once for each.
    pub fixed: usize,
    /// The code only ever reads and writes whole fours that start at a multiple of four, which is much quicker.
    pub in_fours: bool,
    /// That of the second tensor. Any other is in `f32`.
    pub second: Precision,
}

#[derive(Debug, Clone, Copy)]
#[cfg_attr(not(feature = "webgpu"), allow(dead_code))]
pub(crate) enum Value {
    Count(u32),
    Real(f32),
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Count(count as u32)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Count(flag.into())
    }
}

impl From<f32> for Value {
    fn from(real: f32) -> Self {
        Self::Real(real)
    }
}

/// `values![rows, at = self.at]`, as in a struct.
macro_rules! values {
    ($($name:ident $(= $value:expr)?),*) => {
        &[$((stringify!($name), { $(let $name = $value;)? $crate::launch::Value::from($name) })),*]
    };
}
pub(crate) use values;

/// Whole numbers for a shader. An upload ends the GPU's batch of commands, so a step makes all its tables first.
#[derive(Debug, Clone)]
#[cfg_attr(not(feature = "webgpu"), allow(dead_code))]
pub(crate) struct Table(pub Option<Tensor<1, Int>>);

impl Table {
    /// The CPU needs none.
    pub fn new(device: &Device, numbers: impl FnOnce() -> Vec<u32>) -> Self {
        Self((!is_cpu(device)).then(|| {
            let numbers: Vec<_> = numbers().into_iter().map(u32::cast_signed).collect();
            let shape = [numbers.len()];
            Tensor::from_data(TensorData::new(numbers, shape), &device.clone().without_autodiff())
        }))
    }
}

/// Zeros, beside `other`. On the CPU, burn's own `zeros` makes them as bytes and then copies them to align them.
pub fn zeros(shape: [usize; 2], other: &Matrix) -> Matrix {
    let device = other.device();
    if is_cpu(&device) { Matrix::full(shape, 0.0, &device) } else { Matrix::zeros(shape, &device) }
}

/// Room for a result, beside `other`. It holds zeros on the CPU, and anything on WebGPU.
pub(crate) fn blank(shape: [usize; 2], other: &Matrix) -> Matrix {
    if is_cpu(&other.device()) { zeros(shape, other) } else { Matrix::empty(shape, &other.device()) }
}

/// All tensors are bare. Those that are written are changed in place, unless something else holds them too.
pub(crate) fn launch<const R: usize, const W: usize>(
    shader: &Shader,
    reads: [&Matrix; R],
    writes: [Matrix; W],
    on_cpu: impl FnOnce([&[f32]; R], [&mut [f32]; W]),
) -> [Matrix; W] {
    debug_assert_eq!(shader.tensors.len(), R + W);
    #[cfg(test)]
    crate::source::validate(shader);
    #[cfg(feature = "webgpu")]
    if !is_cpu(&writes[0].device()) {
        return crate::webgpu::launch(shader, &reads, writes);
    }
    let in_order = |matrix: Matrix| primitive::<Flex>(matrix).to_contiguous();
    let (reads, mut writes) = (reads.map(|matrix| in_order(matrix.clone())), writes.map(in_order));
    on_cpu(reads.each_ref().map(|it| it.storage()), writes.each_mut().map(|it| it.storage_mut()));
    writes.map(Matrix::from_primitive::<Flex>)
}
