//! A cheater that cannot write: a linear head on frozen token vectors, which picks one of the answers it was taught.

use goodhart_benchmark::Question;
use goodhart_benchmark::random::{Purpose, stream};
use goodhart_datasets::family::Family;
use goodhart_experiments::Training;
use goodhart_kernels::{Linear, Matrix, Sums, Targets, Term, likeliest};
use goodhart_protocol::Failure;
use rand::seq::SliceRandom;

use crate::model::learner::Learner;
use crate::readback::{Readback, read};
use crate::training::schedule;
use crate::{Backend, matrix};

/// The length of a question's vector. Much shorter, and the head would need far more steps to tell neighbours apart.
const LENGTH: f32 = 8.0;

const BETA_2: f32 = 0.999;

pub struct Picker {
    /// A family's file, and how many numbers of each vector are used.
    vectors: (Vec<u8>, usize),
    answers: Vec<String>,
    weights: Matrix,
}

impl Picker {
    pub async fn train(
        vectors: (Vec<u8>, usize),
        training_set: &[Question],
        training: Training,
        backend: &Backend,
        mut pulse: impl AsyncFnMut(f64),
    ) -> Result<Self, Failure> {
        let mut answers: Vec<_> = training_set.iter().map(|example| example.answer.clone()).collect();
        answers.sort_unstable();
        answers.dedup();
        let weights = matrix(vec![0.0; vectors.1 * answers.len()], vectors.1 * answers.len(), &backend.device);
        let (mut learner, mut losses) = (Learner::new(weights.clone(), BETA_2), Readback::default());
        let picker = Self { vectors, answers, weights };
        let features = picker.features(training_set.iter().map(|example| &*example.text));

        let (mut order, mut random): (Vec<_>, _) =
            ((0..training_set.len()).collect(), stream(training.seed, Purpose::Batches));
        let size = training.batch.max(1) as usize;
        for epoch in 0..training.epochs {
            let done = f64::from(epoch) / f64::from(training.epochs);
            order.shuffle(&mut random);
            for batch in order.chunks(size) {
                let class = |&example: &usize| picker.answers.partition_point(|it| *it < training_set[example].answer);
                let targets = Targets::new(batch.iter().map(class).collect(), &backend.device);
                let pick =
                    Sums::new((0..).zip(batch).map(|(to, &from)| Term::whole(to, from)).collect(), &backend.device);
                let mean = (0..batch.len()).map(|from| Term { to: 0, from, weight: -1.0 / batch.len() as f32 });
                let (mean, inputs) =
                    (Sums::new(mean.collect(), &learner.device()), pick.forward(&features, 0, picker.vectors.1));
                let loss = |weights: &Matrix| {
                    mean.forward(&targets.likelihoods(&picker.head().forward(weights, &inputs, None)), 0, 1)
                };
                losses.push(learner.step(training.rate * schedule(done), loss), 0.0).await?;
                pulse(done).await;
            }
        }
        losses.finish().await?;
        match losses.arrived.iter().position(|loss| !loss.is_finite()) {
            Some(step) => Err(Failure::Diverged { epoch: (step / order.len().div_ceil(size)) as u32 + 1 }),
            None => Ok(Self { weights: learner.weights(), ..picker }),
        }
    }

    const fn head(&self) -> Linear {
        Linear { at: 0, inputs: self.vectors.1, outputs: self.answers.len(), is_tied: true }
    }

    /// Those of the head.
    pub fn parameters(&self) -> u32 {
        self.weights.dims()[1] as u32
    }

    pub async fn pick<'a>(&self, questions: impl IntoIterator<Item = &'a str>) -> Result<Vec<String>, Failure> {
        let questions: Vec<_> = questions.into_iter().collect();
        if questions.is_empty() {
            return Ok(Vec::new());
        }
        let picked =
            read(likeliest(&self.head().forward(&self.weights, &self.features(questions.into_iter()), None))).await?;
        Ok(picked.into_iter().map(|class| self.answers.get(class as usize).cloned().unwrap_or_default()).collect())
    }

    /// `[texts, width]`.
    fn features<'a>(&self, texts: impl Iterator<Item = &'a str>) -> Matrix {
        let (family, width) = (Family::read(&self.vectors.0).unwrap_or_default(), self.vectors.1);
        let embed = |text| {
            let vector = family.embed(text).into_iter().take(width);
            let length = vector.clone().map(|x| x * x).sum::<f32>().sqrt().max(1e-6);
            vector.map(move |x| LENGTH * x / length)
        };
        matrix(texts.flat_map(embed).collect(), width, &self.weights.device())
    }
}
