//! Every operation on fixed numbers, in odd shapes and with hidden rows, so that versions and devices can be compared.

use burn::tensor::{Device, TensorData};

use crate::graph::attach;
use crate::{
    Activation, AdamW, Adapted, Attention, Frozen, Linear, Matrix, Norm, Precision, Rotary, Span, Sums, Targets, Term,
    join, likeliest,
};

/// An operation's name, and its output followed by the gradient of each input.
pub type Outcome = (&'static str, Vec<Matrix>);

/// Chooses the fused versions, or the plain ones. It is a constant, so that a worker links only those that it uses.
pub const FUSED: bool = true;
pub const PLAIN: bool = false;

/// `device` is one without gradients.
pub fn outcomes<const IS_FUSED: bool>(device: &Device) -> Vec<Outcome> {
    let learning = device.clone().autodiff();
    let mut cases = Cases { device, drawn: 0, outcomes: Vec::new() };
    let linear = |layer: Linear, weights: &Matrix, x: &Matrix, residual: Option<&Matrix>| match IS_FUSED {
        true => layer.forward(weights, x, residual),
        false => layer.plain(weights, x, residual),
    };
    let layer = Linear { at: 3, inputs: 7, outputs: 13, is_tied: false };
    cases.run("linear", [[1, 110], [5, 7]], |[weights, x]| linear(layer, weights, x, None));
    cases.run("tied", [[1, 110], [9, 7]], |[weights, x]| linear(Linear { is_tied: true, ..layer }, weights, x, None));
    // WebGPU has a quicker way for sizes that are multiples of four.
    let even = Linear { at: 4, inputs: 12, outputs: 20, is_tied: false };
    cases.run("linear in fours", [[1, 267], [11, 12]], |[weights, x]| linear(even, weights, x, None));
    cases.run("tied in fours", [[1, 267], [6, 12], [6, 20]], |[weights, x, residual]| {
        linear(Linear { is_tied: true, ..even }, weights, x, Some(residual))
    });
    // Here slopes are added to earlier ones, since the weights and the input are each used more than once.
    cases.run("residual", [[1, 110], [6, 7]], |[weights, x]| {
        let (square, norm) = (Linear { outputs: 7, ..layer }, Norm::layer(60));
        let normed = if IS_FUSED { norm.forward(weights, x) } else { norm.plain(weights, x) };
        linear(square, weights, &normed, Some(&linear(square, weights, &normed, Some(x))))
    });
    let norm = Norm::layer(2);
    cases.run("norm", [[1, 31], [3, 13]], |[w, x]| if IS_FUSED { norm.forward(w, x) } else { norm.plain(w, x) });
    cases.run("GELU", [[3, 11]], |[x]| {
        let x =
            Sums::new((0..3).map(|it| Term { to: it, from: it, weight: 1.0 + 2.5 * it as f32 }).collect(), &learning)
                .forward(x, 0, 11);
        if IS_FUSED { Activation::Gelu.forward(&x) } else { Activation::Gelu.plain(&x) }
    });
    let terms = [(1, 4, 1.0), (0, 0, -0.5), (1, 0, 2.0), (2, 4, 0.25), (1, 4, 1.0)];
    let sums = Sums::new(terms.map(|(to, from, weight)| Term { to, from, weight }).into(), &learning);
    cases.run("sums", [[1, 40]], |[x]| if IS_FUSED { sums.forward(x, 3, 5) } else { sums.plain(x, 3, 5) });
    let targets = Targets::new(vec![10, 0, 3], &learning);
    cases.run("likelihood", [[3, 11]], |[x]| if IS_FUSED { targets.likelihoods(x) } else { targets.plain(x) });
    for (name, is_causal, width) in [("attention", false, 10), ("causal", true, 10), ("causal in fours", true, 32)] {
        let spans = [(0..3, 0..3), (3..4, 3..4), (4..6, 4..11), (6..73, 11..80)];
        let spans = spans.map(|(queries, keys)| Span { queries, keys }).into();
        let attention = Attention::new(spans, 2, is_causal, &learning);
        cases.run(name, [[73, width], [80, 2 * width]], |[queries, memory]| match IS_FUSED {
            true => attention.forward(queries, memory),
            false => attention.plain(queries, memory),
        });
    }

    let scores = cases.draw([5, 11]);
    let best = if IS_FUSED { likeliest(&scores) } else { scores.argmax(1).float() };
    cases.outcomes.push(("likeliest", vec![best]));
    let ([weights, gradients @ ..], mut optimiser) = ([(); 4].map(|()| cases.draw([1, 23])), AdamW::new(0.95));
    let weights = match IS_FUSED {
        true => gradients.iter().fold(weights, |weights, gradient| optimiser.step(weights, gradient, 0.3)),
        false => optimiser.plain(weights, &gradients, 0.3),
    };
    cases.outcomes.push(("AdamW", vec![weights]));
    cases.outcomes
}

/// Those, and the operations that only a language model has.
pub fn language_outcomes<const IS_FUSED: bool>(device: &Device) -> Vec<Outcome> {
    let mut cases = Cases { device, drawn: 1, outcomes: outcomes::<IS_FUSED>(device) };
    for (precision, [outputs, inputs]) in
        [(Precision::F16, [7, 5]), (Precision::Bf16, [12, 8]), (Precision::F32, [3, 6])]
    {
        // In any of the three, these bytes are numbers of either sign and at most 2.
        let bytes = (0..outputs * inputs * if precision == Precision::F32 { 2 } else { 1 })
            .flat_map(|at| [(at * 37) as u8, [0x3e, 0xbf, 0x3d][at % 3]]);
        let frozen = Frozen::new(&Vec::from_iter(bytes), precision, [outputs, inputs], device);
        let tokens = Matrix::from_floats([[2.0], [0.0], [outputs as f32 - 1.0]], device);
        cases.outcomes.push(("rows", vec![if IS_FUSED { frozen.rows(&tokens) } else { frozen.plain_rows(&tokens) }]));
        cases.run("frozen", [[1, inputs]], |[x]| match IS_FUSED {
            true => frozen.forward(x),
            false => x.clone().matmul(frozen.plain().autodiff().transpose()),
        });
        let layer = Adapted { frozen, bias: Some(cases.draw([1, outputs])), at: 4, rank: 4, strength: 1.5 };
        cases.run("LoRA", [[1, 84], [5, inputs], [5, outputs]], |[adapters, x, residual]| match IS_FUSED {
            true => layer.forward(adapters, x, Some(residual)),
            false => layer.plain(adapters, x, Some(residual)),
        });
    }
    let (norm, gains) = (Norm { at: 0, epsilon: 0.01, centres: false }, cases.draw([1, 26]));
    cases.run("RMSNorm", [[3, 13]], |[x]| {
        if IS_FUSED { norm.forward(&gains, x) } else { norm.plain(&gains.clone().autodiff(), x) }
    });
    for kind in [Activation::GeluTanh, Activation::Relu, Activation::Silu] {
        cases.run(
            "gate",
            [[3, 7]; 2],
            |[x, gated]| if IS_FUSED { kind.gate(x, gated) } else { kind.plain(x) * gated.clone() },
        );
    }
    let (learning, rotary) =
        (device.clone().autodiff(), Rotary::new(&[1.0, 0.3, 0.01], 8, &[0, 1, 2, 3, 40, 41], device));
    let spans = [0..4, 4..6].map(|rows| Span { queries: rows.clone(), keys: rows });
    let attention = Attention::new(spans.into(), 4, true, &learning);
    cases.run("rotary, grouped attention", [[6, 32], [6, 16], [6, 16]], |[queries, keys, values]| match IS_FUSED {
        true => attention.forward(&rotary.forward(queries, None), &rotary.forward(keys, Some(values))),
        false => attention.plain(&rotary.plain(queries, None), &rotary.plain(keys, Some(values))),
    });
    cases.outcomes
}

/// The operation whose numbers differ most, and by how much. That is infinite if one is not a number.
pub async fn largest_difference(ours: Vec<Outcome>, theirs: Vec<Outcome>) -> Result<(&'static str, f32), String> {
    let read = async |outcomes: &[Outcome]| {
        let all = join(&Vec::from_iter(outcomes.iter().flat_map(|it| it.1.clone()))).into_data_async().await;
        all.map_err(|error| error.to_string())?.try_into_vec::<f32>().map_err(|error| error.to_string())
    };
    let sizes = |(name, matrices): &Outcome| (*name, matrices.iter().map(|it| it.shape().num_elements()).sum());
    if let Some((outcome, _)) =
        ours.iter().zip(&theirs).find(|(a, b)| a.1.iter().map(Matrix::dims).ne(b.1.iter().map(Matrix::dims)))
    {
        return Ok((outcome.0, f32::INFINITY));
    }
    let names = ours.iter().map(sizes).flat_map(|(name, count)| std::iter::repeat_n(name, count));
    let gaps = read(&ours).await?.into_iter().zip(read(&theirs).await?).map(|(a, b)| (a - b).abs());
    let gaps = names.zip(gaps.map(|gap| if gap.is_nan() { f32::INFINITY } else { gap }));
    Ok(gaps.fold(("", 0.0), |largest, next| if next.1 > largest.1 { next } else { largest }))
}

struct Cases<'a> {
    device: &'a Device,
    drawn: u32,
    outcomes: Vec<Outcome>,
}

impl Cases<'_> {
    /// Scattered between −1 and 1.
    fn draw(&mut self, shape: [usize; 2]) -> Matrix {
        let mut next = |_| {
            self.drawn = self.drawn.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (self.drawn >> 8) as f32 / (1 << 23) as f32 - 1.0
        };
        Matrix::from_data(TensorData::new((0..shape[0] * shape[1]).map(&mut next).collect(), shape), self.device)
    }

    fn run<const N: usize>(
        &mut self,
        name: &'static str,
        shapes: [[usize; 2]; N],
        op: impl Fn([&Matrix; N]) -> Matrix,
    ) {
        let inputs = shapes.map(|shape| self.draw(shape).autodiff().require_grad());
        let output = op(inputs.each_ref());
        let slope = self.draw(output.dims());
        let end = attach([&output], Matrix::zeros([1, 1], self.device), |_, ledger| ledger.give(0, slope));
        let gradients = end.backward();
        let slopes = inputs.iter().map(|input| input.grad(&gradients).expect("every input has a gradient"));
        self.outcomes.push((name, [output.without_autodiff()].into_iter().chain(slopes).collect()));
    }
}

#[cfg(test)]
mod tests {
    use pollster::block_on;

    use super::*;

    #[test]
    fn every_output_and_gradient_matches_the_plain_versions() {
        let (fused, plain) = (language_outcomes::<FUSED>(&Device::flex()), language_outcomes::<PLAIN>(&Device::flex()));
        assert_eq!(fused.iter().map(|it| it.1.len()).sum::<usize>(), 72);
        let (name, gap) = block_on(largest_difference(fused, plain)).unwrap();
        println!("the largest difference is {gap:e}, in {name}");
        assert!(gap < 2e-5, "{name} differs by {gap}");
    }

    #[test]
    fn one_wrong_number_is_found_and_a_nan_is_no_agreement() {
        let one = |number: f32| vec![("it", vec![Matrix::from_floats([[1.0, number]], &Device::flex())])];
        assert_eq!(block_on(largest_difference(one(2.0), one(2.5))), Ok(("it", 0.5)));
        assert_eq!(block_on(largest_difference(one(f32::NAN), one(2.5))), Ok(("it", f32::INFINITY)));
    }
}
