//! GELU that is safe on any graphics card.

use burn::tensor::Tensor;
use burn::tensor::activation::relu;

/// Past this, GELU is 0 or the identity to the last bit.
const REACH: f32 = 8.0;

/// On WebGPU its gradient takes tanh of a cube, which some cards turn into NaN for an input of 13 or so.
pub(super) fn guarded<const D: usize>(gelu: fn(Tensor<D>) -> Tensor<D>, x: Tensor<D>) -> Tensor<D> {
    if cfg!(feature = "webgpu") { clamped(gelu, x) } else { gelu(x) }
}

fn clamped<const D: usize>(gelu: fn(Tensor<D>) -> Tensor<D>, x: Tensor<D>) -> Tensor<D> {
    gelu(x.clone().clamp(-REACH, REACH)) + relu(x - REACH)
}

#[cfg(test)]
mod tests {
    use burn::tensor::Device;
    use burn::tensor::activation::gelu;

    use super::*;

    #[test]
    fn clamping_changes_neither_the_values_nor_the_gradients() {
        let [plain, guarded] = [gelu, |x| clamped(gelu, x)].map(|activate: fn(Tensor<1>) -> Tensor<1>| {
            let x = Tensor::from_floats([-90.0, -8.5, -1.0, 0.0, 2.0, 7.9, 8.5, 90.0], &Device::flex().autodiff())
                .require_grad();
            let y = activate(x.clone());
            let slopes = x.grad(&y.clone().sum().backward()).unwrap();
            [y.into_data(), slopes.into_data()].map(|data| data.iter::<f32>().collect::<Vec<_>>()).concat()
        });
        assert!(plain.iter().zip(&guarded).all(|(a, b)| (a - b).abs() < 1e-5), "{plain:?} {guarded:?}");
    }
}
