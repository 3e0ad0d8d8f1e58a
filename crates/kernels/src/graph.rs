//! Gives a fused operation its place in burn's graph, so that `backward` calls its backward pass.

use std::fmt;

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops};
use burn::backend::tensor::FloatTensor;
use burn::backend::{Autodiff, Backend, DispatchKindConversion, DispatchTensor, Flex};
use burn::tensor::Device;

use crate::{Matrix, zeros};

/// burn's gradients of an operation's inputs, by their places. A gradient is called a slope here.
pub(crate) trait Ledger {
    /// Whether anything is to be learnt from an input's slope.
    fn wants(&self, input: usize) -> bool;

    /// Takes out the slope so far, so that a kernel can add to it in place. It must be given back.
    fn take(&mut self, input: usize) -> Option<Matrix>;

    /// Adds to an input's slope.
    fn give(&mut self, input: usize, slope: Matrix);

    /// The slope so far, or zeros `like` the input.
    fn take_or_zeros(&mut self, input: usize, like: &Matrix) -> Matrix {
        self.take(input).unwrap_or_else(|| zeros(like.dims(), like))
    }
}

/// From the output's slope to those of the inputs.
type Pass = Box<dyn FnOnce(Matrix, &mut dyn Ledger) + Send>;

/// The same numbers, outside the graph.
pub(crate) fn bare(matrix: &Matrix) -> Matrix {
    matrix.clone().without_autodiff()
}

pub fn is_cpu(device: &Device) -> bool {
    !cfg!(feature = "webgpu") || device.clone().without_autodiff() == Device::flex()
}

/// `output` is bare, and stays so if all the `inputs` are.
pub(crate) fn attach<const N: usize>(
    inputs: [&Matrix; N],
    output: Matrix,
    backward: impl FnOnce(Matrix, &mut dyn Ledger) + Send + 'static,
) -> Matrix {
    if !inputs.iter().any(|input| input.is_autodiff()) {
        return output;
    }
    #[cfg(feature = "webgpu")]
    if !is_cpu(&output.device()) {
        return record::<burn::backend::Wgpu, N>(inputs, output, Box::new(backward));
    }
    record::<Flex, N>(inputs, output, Box::new(backward))
}

pub(crate) fn primitive<B: Backend>(matrix: Matrix) -> FloatTensor<B>
where
    DispatchTensor: DispatchKindConversion<B>,
{
    matrix.try_into_primitive::<B>().expect("an operation’s tensors are on one device")
}

fn record<B: Backend, const N: usize>(inputs: [&Matrix; N], output: Matrix, pass: Pass) -> Matrix
where
    DispatchTensor: DispatchKindConversion<B> + DispatchKindConversion<Autodiff<B>>,
{
    let inputs = inputs.map(|input| primitive::<Autodiff<B>>(input.clone().autodiff()));
    let nodes = inputs.each_ref().map(|input| input.node());
    let step = Step::<B, N> { inputs, pass }.prepare::<NoCheckpointing>(nodes).compute_bound();
    Matrix::from_primitive::<Autodiff<B>>(step.stateless(primitive::<B>(output)))
}

struct Step<B: Backend, const N: usize> {
    inputs: [FloatTensor<Autodiff<B>>; N],
    pass: Pass,
}

impl<B: Backend, const N: usize> fmt::Debug for Step<B, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a fused operation")
    }
}

impl<B: Backend, const N: usize> Backward<B, N> for Step<B, N>
where
    DispatchTensor: DispatchKindConversion<B>,
{
    type State = ();

    fn backward(self, ops: Ops<(), N>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let slope = Matrix::from_primitive::<B>(gradients.consume::<B>(&ops.node));
        let wanted = ops.parents.each_ref().map(Option::is_some);
        (self.pass)(slope, &mut Books::<B> { inputs: &self.inputs, wanted: &wanted, gradients });
    }
}

struct Books<'a, B: Backend> {
    inputs: &'a [FloatTensor<Autodiff<B>>],
    wanted: &'a [bool],
    gradients: &'a mut Gradients,
}

impl<B: Backend> Ledger for Books<'_, B>
where
    DispatchTensor: DispatchKindConversion<B>,
{
    fn wants(&self, input: usize) -> bool {
        self.wanted[input]
    }

    fn take(&mut self, input: usize) -> Option<Matrix> {
        self.gradients.remove::<B>(&self.inputs[input]).map(Matrix::from_primitive::<B>)
    }

    fn give(&mut self, input: usize, slope: Matrix) {
        if self.wants(input) {
            self.gradients.register::<B>(self.inputs[input].id(), primitive::<B>(slope));
        }
    }
}
