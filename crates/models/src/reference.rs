//! The step that `#/bench` and the race time: a pre-norm encoder with a mean-pooled head, on random tokens. It is built
//! from the experiments' own blocks. `tests/bench/peers` draws the same weights and batches, so the losses agree too.

use goodhart_experiments::speed::step::{BATCH, CLASSES, HEADS, Shape, VOCABULARY};
use goodhart_kernels::{Linear, Matrix, Sums, Targets, Term};
use goodhart_protocol::Failure;

use crate::Backend;
use crate::model::block::{Stack, View};
use crate::model::init::{Init, Tables};
use crate::model::learner::Learner;
use crate::readback::read;
use crate::training::BETA_2;

const RATE: f64 = 1e-3;

/// A generator that is two lines in any language.
struct Dice(u32);

impl Dice {
    /// From 0 to 1.
    fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    fn below(&mut self, count: usize, limit: usize) -> Vec<usize> {
        (0..count).map(|_| (self.roll() * limit as f32) as usize).collect()
    }
}

pub struct Reference {
    tokens: usize,
    dice: Dice,
    stack: Stack,
    head: Linear,
    tables: Tables,
    learner: Learner,
}

impl Reference {
    pub fn new(shape: Shape, backend: &Backend) -> Self {
        let ([width, layers, tokens], mut dice) = (shape.sizes(), Dice(0));
        let mut draw = || (dice.roll() - 0.5) * 12_f32.sqrt();
        let mut init = Init::new(width, &mut draw);
        let (stack, head) = (Stack::new(layers, false, &mut init), init.linear(width, CLASSES));
        let tables = init.tables(VOCABULARY, tokens);
        let learner = Learner::new(init.finish(&backend.device), BETA_2);
        Self { tokens, dice, stack, head, tables, learner }
    }

    /// Learns from `count` new batches, and then waits for the last one's loss.
    pub async fn steps(&mut self, count: u32) -> Result<f32, Failure> {
        (1..count).for_each(|_| drop(self.step()));
        Ok(read(self.step()).await?[0])
    }

    fn step(&mut self) -> Matrix {
        let (tokens, device) = (self.tokens, self.learner.device());
        let batch = self.dice.below(BATCH * tokens, VOCABULARY);
        let embedding =
            self.tables.embedding(batch.chunks(tokens).flat_map(|row| row.iter().copied().zip(0..)), &device);
        let targets = Targets::new(self.dice.below(BATCH, CLASSES), &device);
        let view = View::whole([tokens; BATCH].into_iter(), HEADS, &device);
        let means = |rows: usize, each: usize, sign: f32| {
            let terms = (0..rows * each).map(|from| Term { to: from / each, from, weight: sign / each as f32 });
            Sums::new(terms.collect(), &device)
        };
        let (pool, mean) = (means(BATCH, tokens, 1.0), means(1, BATCH, -1.0));
        let loss = |weights: &Matrix| {
            let states = self.stack.forward(weights, self.tables.forward(weights, &embedding), [&view; 2], &mut []);
            let scores = self.head.forward(weights, &pool.forward(&states, 0, self.tables.width), None);
            mean.forward(&targets.likelihoods(&scores), 0, 1)
        };
        self.learner.step(RATE, loss)
    }
}
