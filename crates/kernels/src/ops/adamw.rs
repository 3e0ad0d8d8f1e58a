//! AdamW (Loshchilov and Hutter, 2019), on all of a model's weights at once.

use burn::module::{Module, Param};
use burn::optim::{AdamWConfig, GradientsParams};

use crate::Matrix;
use crate::lanes::{all, update};
use crate::launch::{Shader, launch, values};

const BETA_1: f32 = 0.9;
const EPSILON: f32 = 1e-5;
const DECAY: f32 = 0.01;

#[derive(Debug)]
pub struct AdamW {
    beta_2: f32,
    /// Each beta, to the power of the steps taken.
    powers: [f32; 2],
    /// The running means of the gradient and of its square.
    moments: Option<[Matrix; 2]>,
}

#[derive(Module, Debug)]
struct Weights {
    all: Param<Matrix>,
}

impl AdamW {
    pub const fn new(beta_2: f32) -> Self {
        Self { beta_2, powers: [1.0; 2], moments: None }
    }

    /// What [`Self::step`] computes, for these gradients in turn.
    pub fn plain(&self, weights: Matrix, gradients: &[Matrix], rate: f64) -> Matrix {
        let config = AdamWConfig::new().with_beta_1(BETA_1).with_beta_2(self.beta_2).with_epsilon(EPSILON);
        let mut optimiser = config.with_weight_decay(DECAY).init();
        let mut model = Weights { all: Param::from_tensor(weights.autodiff()) };
        for gradient in gradients {
            let mut all = GradientsParams::new();
            all.register(model.all.id, gradient.clone());
            model = optimiser.step(rate, model, all);
        }
        model.all.val().without_autodiff()
    }

    /// Both tensors are outside the graph.
    pub fn step(&mut self, weights: Matrix, gradient: &Matrix, rate: f64) -> Matrix {
        let (beta_1, beta_2, epsilon) = (BETA_1, self.beta_2, EPSILON);
        self.powers = [self.powers[0] * beta_1, self.powers[1] * beta_2];
        // The moments start at zero, and these make up for that.
        let (pace, boost) = (rate as f32 / (1.0 - self.powers[0]), 1.0 / (1.0 - self.powers[1]));
        let kept = 1.0 - rate as f32 * DECAY;
        let zeros = |()| crate::zeros(weights.dims(), &weights);
        let [means, squares] = self.moments.take().unwrap_or_else(|| [(); 2].map(zeros));
        let shader = Shader {
            code: include_str!("../shaders/adamw.wgsl"),
            runs: &[("adamw", weights.shape().num_elements())],
            tensors: &["gradient", "weights", "means", "squares"],
            values: values![beta_1, beta_2, epsilon, pace, boost, kept],
            ..Shader::default()
        };
        let [weights, means, squares] = launch(&shader, [gradient], [weights, means, squares], |reads, writes| {
            update(reads, writes, |[slope], [weight, mean, square]| {
                let mean = all(beta_1) * mean + all(1.0 - beta_1) * slope;
                let square = all(beta_2) * square + all(1.0 - beta_2) * slope * slope;
                [all(kept) * weight - all(pace) * mean / ((square * all(boost)).sqrt() + all(epsilon)), mean, square]
            });
        });
        self.moments = Some([means, squares]);
        weights
    }
}
