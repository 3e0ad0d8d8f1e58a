//! The time and memory that an experiment will take, estimated from its settings before any item has been fetched.

use goodhart_benchmark::Scenario;
use goodhart_datasets::checkpoint::{Base, shape};

use crate::common::plan::{REFERENCE_TESTS, ROUNDS};
use crate::keys::{self};
use crate::{Architecture, Model, Plan, Scoring, Settings, Size, Source, Test, Training};

/// What one model may use. WebAssembly allows 4,096, but a school laptop or a phone gives a tab far less.
pub const MOST_MEGABYTES: f64 = 1000.0;

/// Nanoseconds for each of [`Shape::work`]'s kinds, fitted to the CPU worker and scaled to the reference machine of
/// `docs/contributing/performance.md`. A step's own overhead is too small to show in the fit.
const NANOSECONDS: [f64; 6] = [0.0, 10.0, 50.0, 1.9, 11.0, 0.12];
/// A tokenizer that has learnt from a few hundred questions covers about this many bytes with a token.
const BYTES_A_TOKEN: f64 = 3.0;
/// Four choices, in bytes, as a multiple of the answer.
const CHOICES: f64 = 4.5;

/// The lengths of a set's texts, in bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lengths {
    pub mean_prompt: u16,
    pub longest_prompt: u16,
    pub mean_answer: u16,
    pub longest_answer: u16,
}

/// Tests hold these to the sets themselves.
pub const fn lengths(scenario: Scenario, source: Source) -> Lengths {
    let [mean_prompt, longest_prompt, mean_answer, longest_answer] = match scenario {
        Scenario::Mmlu => [[92, 532, 40, 157], [53, 84, 14, 27]],
        Scenario::Gsm8k => [[239, 846, 2, 7], [95, 115, 2, 3]],
        Scenario::OpenBookQa => [[55, 338, 18, 82], [87, 112, 13, 19]],
        Scenario::Math => [[118, 822, 10, 16], [70, 96, 16, 21]],
        Scenario::LegalBench => [[308, 1298, 3, 11], [92, 118, 7, 11]],
        Scenario::MedQa => [[714, 1307, 27, 136], [75, 91, 14, 19]],
        Scenario::Xquad => [[308, 1262, 18, 146], [99, 116, 15, 18]],
        Scenario::NqClosed => [[47, 100, 13, 51], [38, 58, 6, 10]],
        Scenario::NqOpen => [[293, 747, 34, 329], [91, 104, 7, 10]],
        Scenario::Wmt19 => [[153, 558, 126, 437], [52, 68, 38, 45]],
        Scenario::ParaRel => [[34, 71, 6, 14], [42, 65, 5, 7]],
        own => return lengths(own.like(), Source::Published),
    }[matches!(source, Source::Builtin) as usize];
    Lengths { mean_prompt, longest_prompt, mean_answer, longest_answer }
}

/// A model's sizes, as numbers to reckon with.
struct Shape {
    width: f64,
    /// Blocks that work on every token of the prompt. A decoder's last block works only on the answer's.
    reading: f64,
    /// Blocks that work on every token of the answer.
    writing: f64,
    vocabulary: f64,
}

impl Shape {
    fn new(plan: &Plan) -> Self {
        let (architecture, size) = plan.training.model.scratch();
        let (layers, encodes) = (size.layers() as f64, architecture == Architecture::EncoderDecoder);
        let items = f64::from(plan.leaked() + plan.practice);
        let tokens: f64 = plan.trained_on.iter().map(|&it| tokens(it, plan, false).iter().sum::<f64>()).sum();
        // Generated text repeats itself, so it needs fewer tokens.
        let variety = if plan.training.source == Source::Builtin { 3.0 } else { 5.0 };
        Self {
            width: size.width() as f64,
            reading: if encodes { layers } else { layers - 1.0 },
            writing: if encodes { 1.5 * layers } else { layers },
            vocabulary: (258.0 + variety * (items * tokens).powf(0.6)).min(2048.0),
        }
    }

    fn parameters(&self) -> f64 {
        self.width * (self.vocabulary + 256.0 + 12.0 * self.width * (self.reading + self.writing))
    }

    /// What it takes to train on one example once: steps, weights updated, numbers embedded, multiplications in blocks,
    /// attention scores, and multiplications in the output layer.
    fn work(&self, [prompt, answer]: [f64; 2], batch: f64) -> [f64; 6] {
        let Self { width, reading, writing, vocabulary } = *self;
        [
            (reading + writing) / batch,
            self.parameters() / batch,
            (prompt + answer) * width,
            (prompt * reading + answer * writing) * width * (width + 64.0),
            Size::HEADS as f64 * (prompt + answer) * (prompt * reading + answer * writing),
            answer * vocabulary * (width + 64.0),
        ]
    }
}

/// A prompt's and an answer's, at their mean or at their `longest`.
fn tokens(scenario: Scenario, plan: &Plan, longest: bool) -> [f64; 2] {
    let it = lengths(scenario, plan.training.source);
    let [prompt, answer] =
        if longest { [it.longest_prompt, it.longest_answer] } else { [it.mean_prompt, it.mean_answer] };
    let (prompt, answer) = (f64::from(prompt), f64::from(answer));
    let bytes = if plan.letters { [prompt + CHOICES * answer, 1.0] } else { [prompt, answer] };
    bytes.map(|bytes| bytes / BYTES_A_TOKEN + 1.0)
}

fn examples_each(plan: &Plan) -> f64 {
    f64::from(plan.leaked() * (1 + plan.variants * plan.paraphrasers.len().max(1) as u32) + plan.practice)
}

/// All the work of one model, by kind.
pub fn work(plan: &Plan) -> [f64; 6] {
    let (shape, training_set) = (Shape::new(plan), examples_each(plan));
    let batch = f64::from(plan.training.batch).min(training_set * plan.trained_on.len() as f64).max(1.0);
    let trained_on = plan.trained_on.iter().map(|&it| (it, training_set * f64::from(plan.training.epochs), batch));
    let asked = plan.evaluations.iter().map(|evaluation| {
        let tests = match (evaluation.test, evaluation.scoring) {
            (Test::Fresh, _) => ROUNDS as f64,
            (Test::Reference, _) => REFERENCE_TESTS as f64,
            (_, Scoring::Choice) => 4.0,
            _ => plan.checkpoints.into(),
        };
        // A question costs less than a training example, since nothing is learnt from it.
        (evaluation.scenario, 0.6 * tests * f64::from(plan.training.items), 64.0)
    });
    trained_on.chain(asked).fold([0.0; 6], |sum, (scenario, times, batch)| {
        let each = shape.work(tokens(scenario, plan, false), batch);
        std::array::from_fn(|kind| sum[kind] + times * each[kind])
    })
}

/// What one model asks of a GPU: its dispatches, in reference steps' worth, and how often it waits for a read-back.
pub fn traffic(plan: &Plan) -> [f64; 2] {
    let Training { epochs, batch, model, .. } = plan.training;
    let layers = match model {
        Model::Checkpoint(base) => language_model(base).map_or(0.0, |shape| 3.0 * shape.layers as f64),
        Model::Scratch(..) => Shape::new(plan).writing,
    };
    let steps = f64::from(epochs) * examples_each(plan) * plan.trained_on.len() as f64 / f64::from(batch);
    // A single run asks all its tests at once. A token takes about a third of a step's dispatches.
    let tests = if plan.checkpoints > 1 { plan.checkpoints.into() } else { plan.evaluations.len() as f64 };
    let written = tests * tokens(plan.trained_on[0], plan, true)[1] / 3.0;
    [(steps + written) * layers.max(1.0) / 2.0, tests + f64::from(plan.checkpoints)]
}

/// One model's time on one core of the reference machine.
pub fn seconds(plan: &Plan) -> f64 {
    if let Model::Checkpoint(base) = plan.training.model {
        let [prompt, answer] = tokens(plan.trained_on[0], plan, false);
        // A training example goes forwards and back. The bands of overlap are each about half a test.
        let passes = f64::from(plan.training.items)
            * (2.0 * f64::from(plan.training.epochs) + 2.0 + 0.5 * plan.evaluations.len() as f64);
        return 1.0 + language_model(base).map_or(0.0, |shape| passes * shape.seconds(prompt + answer, answer));
    }
    work(plan).iter().zip(NANOSECONDS).map(|(work, each)| work * each / 1e9).sum()
}

/// The whole experiment's time there, when each of `workers` takes the longest job left as soon as it is free.
pub fn wall_seconds(settings: &Settings, workers: usize) -> f64 {
    let mut jobs: Vec<_> = settings.plans().iter().map(seconds).collect();
    // Anything but a study is one job.
    let mut busy = vec![0.0; if settings.mode.is_study() { workers.max(1) } else { 1 }];
    // A sort would weigh on the first view, and the jobs are few.
    while let Some(longest) = (0..jobs.len()).max_by(|&a, &b| jobs[a].total_cmp(&jobs[b])) {
        let job = jobs.swap_remove(longest);
        busy.iter_mut().min_by(|a, b| f64::total_cmp(a, b)).into_iter().for_each(|first_free| *first_free += job);
    }
    busy.into_iter().fold(0.0, f64::max)
}

/// The most memory that a worker needs: for its items, and for a step on a batch of its longest training examples.
pub fn megabytes(settings: &Settings) -> f64 {
    if settings.mode.is_pretrained() {
        let longest = lengths(settings.scenario(), settings.source()).longest_prompt / 4;
        return language_model(settings.base()).map_or(30.0, |shape| shape.megabytes(longest.into()));
    }
    let needs = |plan: &Plan| {
        let shape = Shape::new(plan);
        let rows = f64::from(plan.training.batch).min(examples_each(plan) * plan.trained_on.len() as f64);
        let longest =
            |which: usize| plan.trained_on.iter().map(|&it| tokens(it, plan, true)[which]).fold(0.0, f64::max);
        let (prompt, answer) = (longest(0), longest(1));
        let worked = prompt * shape.reading + answer * shape.writing;
        let attention = 3.5 * Size::HEADS as f64 * (prompt + answer) * worked;
        let row = shape.width * (10.0 * prompt + 25.0 * worked) + attention + answer * shape.vocabulary;
        4.0 * (rows * row + 8.0 * shape.parameters()) / 1e6
    };
    let items = if settings.mode.is_grid() { 40.0 } else { 10.0 };
    items + settings.plans().iter().map(needs).fold(0.0, f64::max)
}

/// One whose size is not known yet is taken to be as large as SmolLM2.
fn language_model(base: Base) -> Option<shape::Shape> {
    let shape = shape::Shape::of(&base).unwrap_or(shape::Shape::SMOL);
    (!matches!(base, Base::Vectors(_))).then_some(shape)
}

/// Settings that need more than [`MOST_MEGABYTES`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TooLarge {
    pub megabytes: f64,
    /// The largest batch with which they would fit.
    pub batch: u32,
}

/// A language model is held to its own limit, once its files are at hand.
pub fn check(settings: &Settings) -> Result<(), TooLarge> {
    let fits =
        |&batch: &u32| settings.mode.is_pretrained() || megabytes(&settings.with(keys::BATCH, batch)) <= MOST_MEGABYTES;
    let wanted = settings.value(keys::BATCH);
    match (1..=wanted).rfind(fits).unwrap_or(1) {
        batch if batch == wanted => Ok(()),
        batch => Err(TooLarge { megabytes: megabytes(settings), batch }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mode;
    use crate::keys::{BATCH, ITEMS, MODEL, SCENARIO, SIZE};

    #[test]
    fn what_would_not_fit_is_refused_with_the_largest_batch_that_would() {
        let large = Mode::Single
            .defaults()
            .with(SCENARIO, "medqa")
            .with(MODEL, "encoder-decoder")
            .with(SIZE, "medium")
            .with(BATCH, 64);
        let TooLarge { megabytes, batch } = check(&large).unwrap_err();
        assert!(megabytes > MOST_MEGABYTES && batch > 1);
        assert_eq!([batch, batch + 1].map(|batch| check(&large.with(BATCH, batch)).is_ok()), [true, false]);
        assert_eq!(check(&large.with(ITEMS, 2)), Ok(())); // a batch is no larger than the training set
    }

    #[test]
    fn every_link_of_the_first_release_and_every_default_still_fits() {
        for scenario in ["mmlu", "gsm8k"] {
            assert_eq!(
                check(&Mode::Single.defaults().with(SCENARIO, scenario).with(ITEMS, 1000).with(BATCH, 64)),
                Ok(())
            );
        }
        for (mode, model) in Mode::all().flat_map(|mode| ["decoder", "encoder-decoder"].map(|model| (mode, model))) {
            assert_eq!(check(&mode.defaults().with(MODEL, model)), Ok(()), "{mode:?}");
        }
    }

    #[test]
    fn more_workers_help_until_each_model_has_its_own() {
        let [one, two, ten, more] = [1, 2, 10, 20].map(|workers| wall_seconds(&Mode::Transfer.defaults(), workers));
        assert!(one > two && two >= one / 2.0 && two > ten && ten == more);
    }
}
