//! Train-before-test on the pretrained family. Each model is frozen token vectors under a linear head.
//!
//! The six heads are trained side by side as one matrix, in which each sees only its own model's first few features.

use std::ops::Range;

use burn::tensor::{Device, TensorData};
use goodhart_benchmark::Dataset;
use goodhart_datasets::family::{Family, WIDTH, WIDTHS};
use goodhart_experiments::tune::Tune;
use goodhart_experiments::tune::design::{BUDGETS, PREPARATIONS, PerModel, TaskScores, TuneResult};
use goodhart_experiments::tune::examples::{Examples, PREPARING, TESTING, TUNING, VALIDATING};
use goodhart_experiments::{ENGINE_VERSION, Experiment, Settings};
use goodhart_kernels::{Linear, Matrix, Sums, Targets, Term, join, zeros};
use goodhart_protocol::Failure;

use crate::model::learner::Learner;
use crate::readback::{Readback, read};
use crate::{Backend, device_failure};

/// Steps on all of a model's examples at once. Tuning keeps whichever of these, or none, does best in validation.
const CHECKPOINTS: [usize; 5] = [4, 8, 16, 28, 40];
const RATE: f64 = 0.03;
const MODELS: usize = WIDTHS.len();
const BETA_2: f32 = 0.999;

/// The weights of a [`Linear`] from the features to each model's classes.
type Heads = Matrix;

/// There is a set for each task, and `data` names them and the family. `pulse` is told the share that is done.
pub async fn run(
    settings: Settings,
    (sets, family, data): (&[Dataset], &Family<'_>, String),
    backend: &Backend,
    mut pulse: impl AsyncFnMut(f64),
) -> Result<TuneResult, Failure> {
    let tune = Tune::read(&settings);
    let mut result =
        TuneResult { settings, device: backend.kind, data, engine: ENGINE_VERSION, tasks: Default::default() };
    let all = (sets.len() * BUDGETS.len()) as f64;
    for (index, ((set, levels), scores)) in sets.iter().zip(tune.levels()).zip(&mut result.tasks).enumerate() {
        let examples = Examples::new(set, family, tune.seed)
            .ok_or_else(|| goodhart_datasets::DataError::Unreadable("a task has too few items".into()))?;
        let mut task = Task::new(&examples, backend.device.clone());
        *scores = TaskScores { commonest: examples.commonest(), ..TaskScores::default() };
        let mut report = async |budget: usize| pulse((index * BUDGETS.len() + budget) as f64 / all).await;

        let blank = zeros(task.mask.dims(), &task.mask);
        let counts = levels.map(|level| PREPARATIONS[usize::from(level)] as usize);
        let prepared = task.train(blank, PREPARING.start, counts, async || report(0).await).await?.pop();
        let prepared = prepared.ok_or_else(|| device_failure("no checkpoint was kept"))?;
        let mut kept = vec![prepared.clone()];
        for (place, &budget) in BUDGETS.iter().enumerate().skip(1) {
            kept.extend(
                task.train(prepared.clone(), TUNING.start, [budget as usize; MODELS], async || report(place).await)
                    .await?,
            );
        }
        let right = task.right(&kept).await?;
        scores.models[0] = right[0].map(|(_, test)| test);
        for (scores, checkpoints) in scores.models[1..].iter_mut().zip(right[1..].chunks(CHECKPOINTS.len())) {
            // Only the validation count chooses.
            let better = |best: (u32, u32), new: (u32, u32)| if new.0 > best.0 { new } else { best };
            *scores =
                std::array::from_fn(|model| checkpoints.iter().map(|it| it[model]).fold(right[0][model], better).1);
        }
    }
    Ok(result)
}

struct Task<'a> {
    examples: &'a Examples,
    device: Device,
    /// Like the heads' weights: 1 where a model has that feature.
    mask: Matrix,
    /// The validation items, and then the test's.
    held_out: Matrix,
    /// At each checkpoint.
    losses: Readback,
}

impl<'a> Task<'a> {
    fn new(examples: &'a Examples, device: Device) -> Self {
        let has = |feature: usize| {
            WIDTHS.map(|width| vec![f32::from(feature < width || feature == WIDTH); examples.classes]).concat()
        };
        let mask = TensorData::new((0..=WIDTH).flat_map(has).collect(), [1, (WIDTH + 1) * MODELS * examples.classes]);
        let held_out = features(examples, VALIDATING.start..TESTING.end, &device);
        Self { examples, mask: Matrix::from_data(mask, &device), held_out, device, losses: Readback::default() }
    }

    /// Each model learns from its own count of the items from `first` on. Returns the heads at each later checkpoint.
    async fn train(
        &mut self,
        heads: Heads,
        first: usize,
        counts: PerModel<usize>,
        mut pulse: impl AsyncFnMut(),
    ) -> Result<Vec<Heads>, Failure> {
        let items = first..first + counts.into_iter().max().unwrap_or(0);
        let inputs = features(self.examples, items.clone(), &self.device);
        // Each item has a likelihood under each model, and each model's loss is the mean over its own items.
        let labels = self.examples.labels[items.clone()].iter().flat_map(|&label| [label; MODELS]);
        let targets = Targets::new(labels.collect(), &self.device);
        let terms = (0..items.len() * MODELS).filter(|place| place / MODELS < counts[place % MODELS]);
        let terms = terms.map(|from| Term { to: 0, from, weight: -1.0 / counts[from % MODELS] as f32 });
        let (mut learner, mut kept) = (Learner::new(heads, BETA_2).masked(&self.mask), Vec::new());
        let total = Sums::new(terms.collect(), &learner.device());
        for step in 1..=CHECKPOINTS[CHECKPOINTS.len() - 1] {
            let loss =
                learner.step(RATE, |heads| total.forward(&targets.likelihoods(&self.logits(heads, &inputs)), 0, 1));
            if CHECKPOINTS.contains(&step) {
                self.losses.push(loss, 50.0 * (items.len() * self.mask.dims()[1]) as f64).await?;
                kept.push(learner.weights());
                pulse().await;
            }
        }
        Ok(kept)
    }

    /// For each of the heads, unless training has diverged.
    async fn right(&mut self, heads: &[Heads]) -> Result<Vec<PerModel<(u32, u32)>>, Failure> {
        let logits = read(join(&Vec::from_iter(heads.iter().map(|heads| self.logits(heads, &self.held_out))))).await?;
        self.losses.finish().await?;
        match self.losses.arrived.iter().position(|loss| !loss.is_finite()) {
            Some(place) => Err(Failure::Diverged { epoch: CHECKPOINTS[place % CHECKPOINTS.len()] as u32 }),
            None => Ok(logits.chunks(logits.len() / heads.len()).map(|logits| self.count_right(logits)).collect()),
        }
    }

    /// Each model's right answers among the validation items, and among the test's.
    fn count_right(&self, logits: &[f32]) -> PerModel<(u32, u32)> {
        let mut right = [(0, 0); MODELS];
        for (place, scores) in logits.chunks(self.examples.classes).enumerate() {
            let (item, (validation, test)) = (VALIDATING.start + place / MODELS, &mut right[place % MODELS]);
            let said = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
            *(if item < TESTING.start { validation } else { test }) +=
                u32::from(said == Some(self.examples.labels[item]));
        }
        right
    }

    fn logits(&self, heads: &Heads, inputs: &Matrix) -> Matrix {
        Linear { at: 0, inputs: WIDTH, outputs: MODELS * self.examples.classes, is_tied: false }
            .forward(heads, inputs, None)
    }
}

/// `[items, features]`.
fn features(examples: &Examples, items: Range<usize>, device: &Device) -> Matrix {
    let shape = [items.len(), WIDTH];
    let values = examples.features[items].iter().flat_map(|row| row.iter().copied());
    Matrix::from_data(TensorData::new(values.collect(), shape), device)
}
