//! Weights that learn nothing, and so have no gradient: a table of tokens, or a layer under LoRA (Hu et al., 2021).

use burn::tensor::{Device, Int, TensorData};

use super::elementwise::add_at;
use crate::graph::{Ledger, attach, bare};
use crate::launch::{Shader, blank, launch, values};
use crate::{Linear, Matrix, Precision, add, zeros};

/// `[outputs, inputs]`, as checkpoints have it.
#[derive(Debug, Clone)]
pub struct Frozen {
    words: Matrix,
    precision: Precision,
    layer: Linear,
}

impl Frozen {
    /// The bytes are little-endian, and every number is finite.
    pub fn new(bytes: &[u8], precision: Precision, [outputs, inputs]: [usize; 2], device: &Device) -> Self {
        let (whole, rest) = bytes.as_chunks();
        let last = rest.first_chunk().map(|&[low, high]| [low, high, 0, 0]);
        let words: Vec<_> = whole.iter().copied().chain(last).map(f32::from_le_bytes).collect();
        let (shape, device) = ([1, words.len()], device.clone().without_autodiff());
        let words = Matrix::from_data(TensorData::new(words, shape), &device);
        Self { words, precision, layer: Linear { at: 0, inputs, outputs, is_tied: true } }
    }

    /// A table among a model's own weights, as they stand.
    pub fn within(weights: &Matrix, layer: Linear) -> Self {
        Self { words: bare(weights), precision: Precision::F32, layer }
    }

    const fn size(&self) -> usize {
        self.layer.inputs * self.layer.outputs
    }

    /// Its numbers in `f32`, for the plain versions.
    pub fn plain(&self) -> Matrix {
        let (words, mut numbers): (Vec<f32>, _) = (self.words.to_data().iter().collect(), vec![0.0; self.size()]);
        self.precision.widen(&words, self.layer.at, &mut numbers);
        Matrix::from_data(TensorData::new(numbers, [self.layer.outputs, self.layer.inputs]), &self.words.device())
    }

    /// What [`Self::rows`] computes.
    pub fn plain_rows(&self, tokens: &Matrix) -> Matrix {
        let places: burn::tensor::Tensor<1, Int> = tokens.clone().flatten::<1>(0, 1).int();
        self.plain().select(0, places)
    }

    /// The row of each of the `tokens`, which are `[count, 1]` and need not have left the device.
    pub fn rows(&self, tokens: &Matrix) -> Matrix {
        let (Linear { at, inputs: width, .. }, count) = (self.layer, tokens.dims()[0]);
        let shader = Shader {
            code: "fn rows(thread: u32) {
                out[thread] = number_words(it.at + u32(tokens[thread / it.width]) * it.width + thread % it.width);
            }",
            runs: &[("rows", count * width)],
            tensors: &["tokens", "words", "out"],
            values: values![at, width],
            second: self.precision,
            ..Shader::default()
        };
        let [out] =
            launch(&shader, [tokens, &self.words], [blank([count, width], tokens)], |[tokens, words], [out]| {
                for (&token, out) in tokens.iter().zip(out.chunks_exact_mut(width)) {
                    self.precision.widen(words, at + token as usize * width, out);
                }
            });
        out
    }

    /// `x` times its transpose.
    pub fn forward(&self, x: &Matrix) -> Matrix {
        let this = self.clone();
        attach([x], self.layer.ahead(&self.words, self.precision, &bare(x), None), move |slope, ledger| {
            let sum = this.layer.slope_of_x(&this.words, this.precision, &slope, ledger.take(0));
            ledger.give(0, sum);
        })
    }
}

/// A frozen layer plus a correction of low rank. From `at` on, the adapters hold `[rank, inputs]`, and then
/// `[outputs, rank]`.
#[derive(Debug, Clone)]
pub struct Adapted {
    pub frozen: Frozen,
    /// One row.
    pub bias: Option<Matrix>,
    pub at: usize,
    pub rank: usize,
    /// What the correction is multiplied by.
    pub strength: f32,
}

impl Adapted {
    /// What [`Self::forward`] computes.
    pub fn plain(&self, adapters: &Matrix, x: &Matrix, residual: Option<&Matrix>) -> Matrix {
        let [down, up] = self.factors();
        let correction = up.plain(adapters, &down.plain(adapters, x, None), None) * self.strength;
        let y = x.clone().matmul(self.frozen.plain().autodiff().transpose()) + correction;
        self.bias.iter().chain(residual).fold(y, |y, more| y + more.clone().autodiff())
    }

    /// From `[rows, inputs]` to `[rows, outputs]`, which is added to the `residual` if there is one.
    pub fn forward(&self, adapters: &Matrix, x: &Matrix, residual: Option<&Matrix>) -> Matrix {
        let (Frozen { words, precision, layer }, [down, up]) = (&self.frozen, self.factors());
        let (weights, input, this) = (bare(adapters), bare(x), self.clone());
        let low = self.strengthened(&down.ahead(&weights, Precision::F32, &input, None));
        let y = self.bias.iter().fold(layer.ahead(words, *precision, &input, residual.map(bare)), add);
        let y = up.ahead(&weights, Precision::F32, &low, Some(y));
        let backward =
            move |slope: &Matrix, ledger: &mut dyn Ledger| this.backward([weights, input, low], slope, ledger);
        match residual {
            None => attach([adapters, x], y, |slope, ledger| backward(&slope, ledger)),
            Some(residual) => attach([adapters, x, residual], y, |slope, ledger| {
                backward(&slope, ledger);
                ledger.give(2, slope);
            }),
        }
    }

    fn backward(&self, [weights, x, low]: [Matrix; 3], slope: &Matrix, ledger: &mut dyn Ledger) {
        let (Frozen { words, precision, layer }, [down, up]) = (&self.frozen, self.factors());
        let of_low = self.strengthened(&up.slope_of_x(&weights, Precision::F32, slope, None));
        if ledger.wants(1) {
            let sum = layer.slope_of_x(words, *precision, slope, ledger.take(1));
            ledger.give(1, down.slope_of_x(&weights, Precision::F32, &of_low, Some(sum)));
        }
        let sum = up.slope_of_weights(&low, slope, ledger.take_or_zeros(0, &weights));
        ledger.give(0, down.slope_of_weights(&x, &of_low, sum));
    }

    const fn factors(&self) -> [Linear; 2] {
        let (&Self { at, rank, .. }, layer) = (self, self.frozen.layer);
        [Linear { at, outputs: rank, ..layer }, Linear { at: at + rank * layer.inputs, inputs: rank, ..layer }]
    }

    fn strengthened(&self, low: &Matrix) -> Matrix {
        add_at(zeros(low.dims(), low), 0..low.shape().num_elements(), self.strength, low)
    }
}
