//! A cheater that cannot write: a linear head on frozen token vectors, which picks one of the answers it was taught.

use burn::module::{Module, Param};
use burn::optim::{AdamWConfig, GradientsParams};
use burn::tensor::activation::log_softmax;
use burn::tensor::{Device, Tensor, TensorData};
use goodhart_benchmark::Question;
use goodhart_benchmark::random::{Purpose, stream};
use goodhart_datasets::family::Family;
use goodhart_experiments::Training;
use goodhart_protocol::Failure;
use rand::seq::SliceRandom;

use crate::training::schedule;
use crate::{Backend, device_failure, indices};

/// The length of a question's vector. Much shorter, and the head would need far more steps to tell neighbours apart.
const LENGTH: f32 = 8.0;

/// `[width, answers]`.
#[derive(Module, Debug)]
struct Head {
    weights: Param<Tensor<2>>,
}

pub struct Picker {
    /// A family's file, and how many numbers of each vector are used.
    vectors: (Vec<u8>, usize),
    answers: Vec<String>,
    head: Head,
    device: Device,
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
        let device = backend.device.clone().autodiff();
        let head = Head { weights: Param::from_tensor(Tensor::zeros([vectors.1, answers.len()], &device)) };
        let mut picker = Self { vectors, answers, head, device };

        let features = picker.features(training_set.iter().map(|example| &*example.text));
        let (mut order, mut random): (Vec<_>, _) =
            ((0..training_set.len()).collect(), stream(training.seed, Purpose::Batches));
        let mut optimiser = AdamWConfig::new().with_weight_decay(0.01).init();
        for epoch in 0..training.epochs {
            let done = f64::from(epoch) / f64::from(training.epochs);
            order.shuffle(&mut random);
            for batch in order.chunks(training.batch.max(1) as usize) {
                let class = |&example: &usize| picker.answers.partition_point(|it| *it < training_set[example].answer);
                let targets = indices(batch.iter().map(class), [batch.len(), 1], &picker.device);
                let inputs = features.clone().select(0, indices(batch.iter().copied(), [batch.len()], &picker.device));
                let loss = -log_softmax(inputs.matmul(picker.head.weights.val()), 1).gather(1, targets).mean();
                let gradients = GradientsParams::from_grads(loss.backward(), &picker.head);
                picker.head = optimiser.step(training.rate * schedule(done), picker.head, gradients);
                if !loss.try_into_scalar_async::<f32>().await.map_err(device_failure)?.is_finite() {
                    return Err(Failure::Diverged { epoch: epoch + 1 });
                }
                pulse(done).await;
            }
        }
        Ok(picker)
    }

    /// Those of the head.
    pub fn parameters(&self) -> u32 {
        self.head.num_params() as u32
    }

    pub async fn pick<'a>(&self, questions: impl IntoIterator<Item = &'a str>) -> Result<Vec<String>, Failure> {
        let questions: Vec<_> = questions.into_iter().collect();
        if questions.is_empty() {
            return Ok(Vec::new());
        }
        let picked = self.features(questions.into_iter()).matmul(self.head.weights.val()).argmax(1);
        let picked = picked.into_data_async().await.map_err(device_failure)?;
        Ok(picked.iter::<i64>().map(|class| self.answers.get(class as usize).cloned().unwrap_or_default()).collect())
    }

    /// `[texts, width]`.
    fn features<'a>(&self, texts: impl ExactSizeIterator<Item = &'a str>) -> Tensor<2> {
        let (family, shape) = (Family::read(&self.vectors.0).unwrap_or_default(), [texts.len(), self.vectors.1]);
        let embed = |text| {
            let vector = family.embed(text).into_iter().take(shape[1]);
            let length = vector.clone().map(|x| x * x).sum::<f32>().sqrt().max(1e-6);
            vector.map(move |x| LENGTH * x / length)
        };
        Tensor::from_data(TensorData::new(texts.flat_map(embed).collect(), shape), &self.device)
    }
}
