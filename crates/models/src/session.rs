//! A model and its tokenizer, learning from a list of questions and nothing else.

use std::collections::VecDeque;
use std::rc::Rc;

use goodhart_benchmark::Question;
use goodhart_benchmark::random::{Purpose, Random, stream};
use goodhart_experiments::{Loss, Training};
use goodhart_protocol::Failure;

use crate::Backend;
use crate::cheater::{Cheater, example};
use crate::model::{Model, ModelConfig, Network};
use crate::tokenizer::{Tokenizer, Vocabulary};
use crate::training::{Example, Trainer, batches, schedule, targets};

const MOST_TOKENS: usize = 2048;
/// Room for a visitor's own question, however short the items are.
const LEAST_CONTEXT: usize = 256;

pub(crate) struct Session<N: Network, V> {
    training: Training,
    examples: Rc<[Example]>,
    trainer: Trainer<N>,
    random: Random,
    /// Steps taken.
    step: usize,
    cheater: Cheater<N, V>,
    /// For each loss that is still on the device, its batch's targets, and whether it ends an epoch.
    awaited: VecDeque<(usize, bool)>,
    /// The nats of this epoch so far.
    nats: f64,
    /// Of each epoch whose losses have all come.
    pub losses: Vec<Loss>,
}

/// The training set as tokens, and the context that fits them and all that will be `asked`, so that nothing is ever cut.
/// A question comes with any answers whose likelihood will be wanted.
pub(crate) fn lengths<'a>(
    words: &impl Vocabulary,
    training_set: &[Question],
    asked: impl Iterator<Item = (&'a str, &'a [String])>,
) -> (Vec<Example>, usize) {
    let examples: Vec<_> = training_set.iter().map(|it| example(words, &it.text, &it.answer)).collect();
    let longest_answer = longest_answer(&examples);
    let length = |(text, answers): (&str, &[String])| {
        let weighed = answers.iter().map(|answer| words.answer(answer).len() + 1);
        words.prompt(text).len() + weighed.fold(longest_answer, usize::max)
    };
    let trained_on = examples.iter().map(|example| example.prompt.len() + longest_answer);
    let context = asked.map(length).chain(trained_on).fold(0, usize::max);
    (examples, context)
}

fn longest_answer(examples: &[Example]) -> usize {
    examples.iter().map(|example| example.target.len()).max().unwrap_or(0)
}

impl Session<Model, Tokenizer> {
    /// Both the model and its tokenizer start from nothing.
    pub fn from_scratch<'a>(
        training: Training,
        training_set: &[Question],
        asked: impl Iterator<Item = (&'a str, &'a [String])>,
        backend: &Backend,
    ) -> Self {
        let tokenizer = Tokenizer::train(training_set.iter().flat_map(|q| [q.text.as_str(), &q.answer]), MOST_TOKENS);
        let (examples, longest) = lengths(&tokenizer, training_set, asked);
        let (architecture, size) = training.model.scratch();
        let config = ModelConfig::new(architecture, size, tokenizer.size(), longest.max(LEAST_CONTEXT));
        let model = config.init(training.seed, &backend.device.clone().autodiff());
        Self::new(training, (model, tokenizer), examples, config.context)
    }
}

impl<N: Network, V: Vocabulary> Session<N, V> {
    pub fn new(training: Training, (model, tokenizer): (N, V), examples: Vec<Example>, context: usize) -> Self {
        let (trainer, longest_answer) = (Trainer::new(model), longest_answer(&examples));
        let cheater =
            Cheater { model: trainer.snapshot(), tokenizer, longest_prompt: context - longest_answer, longest_answer };
        Self {
            training,
            examples: examples.into(),
            trainer,
            random: stream(training.seed, Purpose::Batches),
            step: 0,
            cheater,
            awaited: VecDeque::new(),
            nats: 0.0,
            losses: Vec::new(),
        }
    }

    pub const fn epochs(&self) -> u32 {
        self.training.epochs
    }

    /// The share of training that is done.
    pub fn done(&self) -> f64 {
        let steps = self.training.epochs as usize * self.examples.len().div_ceil(self.batch());
        self.step as f64 / steps.max(1) as f64
    }

    /// Trains for one epoch, and tells `pulse` the share that is done after every step. On a GPU its loss comes later.
    pub async fn pass(&mut self, mut pulse: impl AsyncFnMut(f64)) -> Result<(), Failure> {
        let examples = self.examples.clone();
        let batches = batches(&examples, self.batch(), &mut self.random);
        for (left, batch) in (0..batches.len()).rev().zip(batches) {
            let done = self.done();
            let pieces =
                self.trainer.step(&batch, self.training.rate * schedule(done), async || pulse(done).await).await?;
            self.awaited.extend((0..pieces).rev().map(|piece| (targets(&batch), left + piece == 0)));
            self.step += 1;
            self.take_losses()?;
            pulse(self.done()).await;
        }
        Ok(())
    }

    /// Waits for the losses of every epoch so far.
    pub async fn settle(&mut self) -> Result<(), Failure> {
        self.trainer.losses.finish().await?;
        self.take_losses()
    }

    fn take_losses(&mut self) -> Result<(), Failure> {
        let arrived = &mut self.trainer.losses.arrived;
        for ((count, is_last), loss) in self.awaited.drain(..arrived.len()).zip(arrived.drain(..)) {
            if !loss.is_finite() {
                return Err(Failure::Diverged { epoch: self.losses.len() as u32 + 1 });
            }
            self.nats += f64::from(loss) * count as f64;
            if is_last {
                let tokens: usize = self.examples.iter().map(|example| example.target.len()).sum();
                self.losses.push(Loss::new(std::mem::take(&mut self.nats) / tokens as f64));
            }
        }
        Ok(())
    }

    /// The model as it stands.
    pub fn cheater(&self) -> Cheater<N, V> {
        Cheater { model: self.trainer.snapshot(), ..self.cheater.clone() }
    }

    fn batch(&self) -> usize {
        self.training.batch.max(1) as usize
    }
}
