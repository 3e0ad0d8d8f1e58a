//! Train-before-test on the pretrained family. Each model is frozen token vectors under a linear head.
//!
//! The six heads are trained side by side as one matrix, in which each sees only its own model's first few features.

use std::ops::Range;

use burn::module::{Module, Param};
use burn::optim::{AdamWConfig, GradientsParams};
use burn::tensor::activation::log_softmax;
use burn::tensor::{Device, Tensor, TensorData};
use goodhart_benchmark::Dataset;
use goodhart_protocol::tune::{BUDGETS, PREPARATIONS, PerModel, TaskScores, TuneResult, WIDTHS};
use goodhart_protocol::{CheatSettings, ENGINE_VERSION, Failure};
use goodhart_study::family::{Family, WIDTH};
use goodhart_study::tuning::{Examples, PREPARING, TESTING, TUNING, VALIDATING, levels};

use crate::{Backend, device_failure};

/// Steps on all of a model's examples at once. Tuning keeps whichever of these, or none, does best in validation.
const CHECKPOINTS: [usize; 5] = [4, 8, 16, 28, 40];
const RATE: f64 = 0.03;
const MODELS: usize = WIDTHS.len();

/// `[features and a constant, models * classes]`.
#[derive(Module, Debug)]
struct Heads {
    weights: Param<Tensor<2>>,
}

/// There is a set for each task, and `data` names them and the family. `pulse` is told the share that is done.
pub async fn run(
    settings: CheatSettings,
    (sets, family, data): (&[Dataset], &Family<'_>, String),
    backend: &Backend,
    mut pulse: impl AsyncFnMut(f64),
) -> Result<TuneResult, Failure> {
    let mut result =
        TuneResult { settings, device: backend.kind, data, engine: ENGINE_VERSION, tasks: Default::default() };
    let all = (sets.len() * BUDGETS.len()) as f64;
    for (index, ((set, levels), scores)) in
        sets.iter().zip(levels(settings.preparation, settings.seed)).zip(&mut result.tasks).enumerate()
    {
        let examples = Examples::new(set, family, settings.seed)
            .ok_or_else(|| Failure::Unreadable("a task has too few items".into()))?;
        let task = Task::new(&examples, backend.device.clone().autodiff());
        *scores = TaskScores { commonest: examples.commonest(), ..TaskScores::default() };
        let mut report = async |budget: usize| pulse((index * BUDGETS.len() + budget) as f64 / all).await;

        let blank =
            Heads { weights: Param::from_tensor(Tensor::zeros([WIDTH + 1, MODELS * examples.classes], &task.device)) };
        let counts = levels.map(|level| PREPARATIONS[usize::from(level)] as usize);
        let prepared = task.train(blank, PREPARING.start, counts, async || report(0).await).await?.pop();
        let prepared = prepared.ok_or_else(|| device_failure("no checkpoint was kept"))?;
        let direct = task.right(&prepared).await?;
        scores.models[0] = direct.map(|(_, test)| test);
        for (place, &budget) in BUDGETS.iter().enumerate().skip(1) {
            let mut best = direct;
            for heads in task
                .train(prepared.clone(), TUNING.start, [budget as usize; MODELS], async || report(place).await)
                .await?
            {
                for (best, new) in best.iter_mut().zip(task.right(&heads).await?) {
                    // Only the validation count chooses.
                    *best = if new.0 > best.0 { new } else { *best };
                }
            }
            scores.models[place] = best.map(|(_, test)| test);
        }
    }
    Ok(result)
}

struct Task<'a> {
    examples: &'a Examples,
    device: Device,
    /// Like the heads' weights: 1 where a model has that feature.
    mask: Tensor<2>,
    /// The validation items, and then the test's.
    held_out: Tensor<2>,
}

impl<'a> Task<'a> {
    fn new(examples: &'a Examples, device: Device) -> Self {
        let has = |feature: usize| {
            WIDTHS.map(|width| vec![f32::from(feature < width || feature == WIDTH); examples.classes]).concat()
        };
        let mask = TensorData::new((0..=WIDTH).flat_map(has).collect(), [WIDTH + 1, MODELS * examples.classes]);
        let held_out = features(examples, VALIDATING.start..TESTING.end, &device);
        Self { examples, mask: Tensor::from_data(mask, &device), held_out, device }
    }

    /// Each model learns from its own count of the items from `first` on. Returns the heads at each later checkpoint.
    async fn train(
        &self,
        mut heads: Heads,
        first: usize,
        counts: PerModel<usize>,
        mut pulse: impl AsyncFnMut(),
    ) -> Result<Vec<Heads>, Failure> {
        let shape = [counts.into_iter().max().unwrap_or(0), MODELS, self.examples.classes];
        let weight = |place: usize| {
            let (row, count, class) =
                (place / (MODELS * shape[2]), counts[place / shape[2] % MODELS], place % shape[2]);
            f32::from(row < count && self.examples.labels[first + row] == class) / count as f32
        };
        let targets = Tensor::<3>::from_data(
            TensorData::new((0..shape.iter().product()).map(weight).collect(), shape),
            &self.device,
        );
        let inputs = features(self.examples, first..first + shape[0], &self.device);

        let (mut optimiser, mut kept) = (AdamWConfig::new().with_weight_decay(0.01).init(), Vec::new());
        for step in 1..=CHECKPOINTS[CHECKPOINTS.len() - 1] {
            let loss = -(log_softmax(self.logits(&heads, inputs.clone()).reshape(shape), 2) * targets.clone()).sum();
            let gradients = GradientsParams::from_grads(loss.backward(), &heads);
            heads = optimiser.step(RATE, heads, gradients);
            if CHECKPOINTS.contains(&step) {
                // Waiting here keeps the GPU's queue short.
                if !loss.try_into_scalar_async::<f32>().await.map_err(device_failure)?.is_finite() {
                    return Err(Failure::Diverged { epoch: step as u32 });
                }
                kept.push(heads.clone());
                pulse().await;
            }
        }
        Ok(kept)
    }

    /// Each model's right answers among the validation items, and among the test's.
    async fn right(&self, heads: &Heads) -> Result<PerModel<(u32, u32)>, Failure> {
        let logits = self.logits(heads, self.held_out.clone()).into_data_async().await.map_err(device_failure)?;
        let (logits, mut right): (Vec<f32>, _) = (logits.iter().collect(), [(0, 0); MODELS]);
        for (place, scores) in logits.chunks(self.examples.classes).enumerate() {
            let (item, (validation, test)) = (VALIDATING.start + place / MODELS, &mut right[place % MODELS]);
            let said = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
            *(if item < TESTING.start { validation } else { test }) +=
                u32::from(said == Some(self.examples.labels[item]));
        }
        Ok(right)
    }

    fn logits(&self, heads: &Heads, inputs: Tensor<2>) -> Tensor<2> {
        inputs.matmul(heads.weights.val() * self.mask.clone())
    }
}

/// `[items, features and a constant]`.
fn features(examples: &Examples, items: Range<usize>, device: &Device) -> Tensor<2> {
    let shape = [items.len(), WIDTH + 1];
    let values = examples.features[items].iter().flat_map(|row| row.iter().copied().chain([1.0]));
    Tensor::from_data(TensorData::new(values.collect(), shape), device)
}
