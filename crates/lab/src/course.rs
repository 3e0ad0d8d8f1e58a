//! A model and its tokenizer, learning from scratch from a list of questions and nothing else.

use goodhart_benchmark::Question;
use goodhart_benchmark::random::{Purpose, Random, stream};
use goodhart_protocol::{CheatSettings, Failure, Loss};

use crate::Backend;
use crate::cheater::{Cheater, example, prompt};
use crate::model::ModelConfig;
use crate::tokenizer::Tokenizer;
use crate::training::{Example, Trainer, batches, schedule};

const MOST_TOKENS: usize = 2048;
/// Room for a visitor's own question, however short the items are.
const LEAST_CONTEXT: usize = 256;

pub(crate) struct Course {
    settings: CheatSettings,
    examples: Vec<Example>,
    trainer: Trainer,
    random: Random,
    /// Steps taken.
    step: usize,
    cheater: Cheater,
}

impl Course {
    /// The model's context is made to fit the lessons and all that it will be `asked`, so that nothing is ever cut.
    /// A question comes with any answers whose likelihood will be wanted.
    pub fn new<'a>(
        settings: CheatSettings,
        lessons: &[Question],
        asked: impl Iterator<Item = (&'a str, &'a [String])>,
        backend: &Backend,
    ) -> Self {
        let tokenizer = Tokenizer::train(lessons.iter().flat_map(|q| [q.text.as_str(), &q.answer]), MOST_TOKENS);
        let examples: Vec<_> = lessons.iter().map(|lesson| example(&tokenizer, &lesson.text, &lesson.answer)).collect();
        let longest_answer = examples.iter().map(|example| example.target.len()).max().unwrap_or(0);
        let length = |(text, answers): (&str, &[String])| {
            let weighed = answers.iter().map(|answer| tokenizer.encode(answer).len() + 1);
            prompt(&tokenizer, text).len() + weighed.fold(longest_answer, usize::max)
        };
        let taught = examples.iter().map(|example| example.prompt.len() + longest_answer);
        let context = asked.map(length).chain(taught).fold(LEAST_CONTEXT, usize::max);

        let config = ModelConfig::new(settings.model, settings.size, tokenizer.size(), context);
        let trainer = Trainer::new(config.init(settings.seed, &backend.device.clone().autodiff()));
        let cheater =
            Cheater { model: trainer.snapshot(), tokenizer, longest_prompt: context - longest_answer, longest_answer };
        Self { settings, examples, trainer, random: stream(settings.seed, Purpose::Batches), step: 0, cheater }
    }

    /// The share of training that is done.
    pub fn done(&self) -> f64 {
        let steps = self.settings.epochs as usize * self.examples.len().div_ceil(self.batch());
        self.step as f64 / steps.max(1) as f64
    }

    /// Trains for the `epoch`th pass, and tells `pulse` the share that is done after every step.
    pub async fn pass(&mut self, epoch: u32, mut pulse: impl AsyncFnMut(f64)) -> Result<Loss, Failure> {
        let (mut nats, mut tokens) = (0.0, 0.0);
        for batch in batches(&self.examples, self.batch(), &mut self.random) {
            let loss = self.trainer.step(&batch, self.settings.rate * schedule(self.done())).await?;
            if !loss.is_finite() {
                return Err(Failure::Diverged { epoch });
            }
            let count = batch.iter().map(|example| example.target.len()).sum::<usize>() as f64;
            (nats, tokens, self.step) = (nats + f64::from(loss) * count, tokens + count, self.step + 1);
            pulse(self.done()).await;
        }
        Ok(Loss::new(nats / tokens))
    }

    /// The model as it stands.
    pub fn cheater(&self) -> Cheater {
        Cheater { model: self.trainer.snapshot(), ..self.cheater.clone() }
    }

    fn batch(&self) -> usize {
        self.settings.batch.max(1) as usize
    }
}
