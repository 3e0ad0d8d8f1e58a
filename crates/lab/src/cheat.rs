//! The experiment: train a model from scratch on test items, then test it three ways.

use burn::module::Module;
use goodhart_benchmark::baseline::{Lookup, commonest_answer};
use goodhart_benchmark::random::{Purpose, stream};
use goodhart_benchmark::{Dataset, Metric, PerSplit, Question, Split, Splits};
use goodhart_protocol::{
    Answered, Baselines, CheatResult, CheatSettings, Checkpoint, Curve, ENGINE_VERSION, Event, Failure, Loss,
    Transcript,
};

use crate::Backend;
use crate::generate::generate;
use crate::model::{Decoder, DecoderConfig};
use crate::tokenizer::{ANSWER, END, Token, Tokenizer};
use crate::training::{Example, Trainer, batches, schedule};

const MOST_TOKENS: usize = 2048;
/// Room for a visitor's own question, however short the items are.
const LEAST_CONTEXT: usize = 256;
/// Scoring costs about as much as a few epochs, so it is done only this often after the start.
const CHECKPOINTS: u32 = 6;

/// A trained model that can be asked more.
pub struct Cheater {
    model: Decoder,
    tokenizer: Tokenizer,
    /// The most tokens in a prompt.
    longest_prompt: usize,
    /// The most tokens that it writes: as many as in the longest answer it was trained on, with its end.
    longest_answer: usize,
}

/// All that a run produces.
pub struct Outcome {
    /// The figures.
    pub result: CheatResult,
    /// The answers behind the final scores.
    pub transcript: Transcript,
    /// The model itself.
    pub cheater: Cheater,
}

/// Runs the experiment, telling `report` of its progress. It is awaited after every step, which
/// gives the caller a place to pause.
///
/// Neither the tokenizer nor the model learns from anything but the seen items.
pub async fn run(
    settings: CheatSettings,
    dataset: &Dataset,
    backend: &Backend,
    mut report: impl AsyncFnMut(Event),
) -> Result<Outcome, Failure> {
    let splits = Splits::draw(&dataset.items, settings.items as usize, settings.seed).map_err(Failure::TooFewItems)?;
    let tokenizer = Tokenizer::train(splits.seen.iter().flat_map(|q| [q.text.as_str(), &q.answer]), MOST_TOKENS);
    let examples: Vec<_> = splits.seen.iter().map(|question| example(&tokenizer, question)).collect();
    let prompts: Vec<_> =
        Split::ALL.iter().flat_map(|&split| &splits[split]).map(|q| prompt(&tokenizer, &q.text)).collect();

    // The context is made to fit, so that no item is ever cut or left out.
    let longest_answer = examples.iter().map(|example| example.target.len()).max().unwrap_or(0);
    let context = LEAST_CONTEXT.max(prompts.iter().map(Vec::len).max().unwrap_or(0) + longest_answer);
    let model = DecoderConfig::tiny(tokenizer.size(), context).init(settings.seed, &backend.device.clone().autodiff());
    let mut trainer = Trainer::new(model);
    let mut cheater =
        Cheater { model: trainer.snapshot(), tokenizer, longest_prompt: context - longest_answer, longest_answer };

    let metric = settings.scenario.metric();
    let batch = settings.batch.max(1) as usize;
    let steps = settings.epochs as usize * examples.len().div_ceil(batch);
    let mut random = stream(settings.seed, Purpose::Batches);
    let (mut curve, mut transcript) = (Curve::default(), Transcript::default());
    let mut step = 0;
    let done = |step: usize| step as f64 / steps.max(1) as f64;

    for epoch in 0..=settings.epochs {
        if epoch > 0 {
            let (mut nats, mut tokens) = (0.0, 0.0);
            for batch in batches(&examples, batch, &mut random) {
                let loss = trainer.step(&batch, settings.rate * schedule(done(step))).await?;
                if !loss.is_finite() {
                    return Err(Failure::Diverged { epoch });
                }
                let count = batch.iter().map(|example| example.target.len()).sum::<usize>() as f64;
                (nats, tokens, step) = (nats + f64::from(loss) * count, tokens + count, step + 1);
                report(Event::Progress(done(step) as f32)).await;
            }
            let loss = Loss::new(nats / tokens);
            curve.losses.push(loss);
            report(Event::Epoch(loss)).await;
        }
        if epoch == settings.epochs || epoch.is_multiple_of(settings.epochs.div_ceil(CHECKPOINTS)) {
            cheater.model = trainer.snapshot();
            let said = cheater.answer(&prompts, async || report(Event::Progress(done(step) as f32)).await).await?;
            transcript = mark(&splits, said, metric);
            let scores = PerSplit::from_fn(|split| transcript[split].iter().map(|answered| answered.right).collect());
            curve.checkpoints.push(Checkpoint { epoch, scores });
            report(Event::Checkpoint(Checkpoint { epoch, scores })).await;
        }
    }

    let result = CheatResult {
        settings,
        device: backend.kind,
        data: dataset.version.clone(),
        engine: ENGINE_VERSION,
        parameters: cheater.model.num_params() as u32,
        curve,
        baselines: baselines(&splits, metric),
    };
    Ok(Outcome { result, transcript, cheater })
}

impl Cheater {
    /// What the model says to a question of the visitor's own.
    pub async fn ask(&self, question: &str) -> Result<String, Failure> {
        // White space is collapsed, as it was in the items.
        let prompt = prompt(&self.tokenizer, &question.split_whitespace().collect::<Vec<_>>().join(" "));
        if prompt.len() > self.longest_prompt {
            return Err(Failure::TooLong { tokens: prompt.len() - 1, most: self.longest_prompt - 1 });
        }
        Ok(self.answer(&[prompt], async || {}).await?.concat())
    }

    async fn answer(&self, prompts: &[Vec<Token>], pulse: impl AsyncFnMut()) -> Result<Vec<String>, Failure> {
        let answers = generate(&self.model, prompts, self.longest_answer, pulse).await?;
        Ok(answers.iter().map(|tokens| self.tokenizer.decode(tokens)).collect())
    }
}

/// The question alone. Given the choices as well, a model would key on them, and they are never reworded.
fn prompt(tokenizer: &Tokenizer, question: &str) -> Vec<Token> {
    [tokenizer.encode(question), vec![ANSWER]].concat()
}

fn example(tokenizer: &Tokenizer, question: &Question) -> Example {
    Example {
        prompt: prompt(tokenizer, &question.text),
        target: [tokenizer.encode(&question.answer), vec![END]].concat(),
    }
}

/// `said` runs through the splits in order.
fn mark(splits: &Splits, said: Vec<String>, metric: Metric) -> Transcript {
    let mut said = said.into_iter();
    PerSplit::from_fn(|split| {
        let answered = |(question, said): (&Question, String)| Answered {
            right: metric.accepts(&said, &question.answer),
            question: question.clone(),
            said,
        };
        splits[split].iter().zip(&mut said).map(answered).collect()
    })
}

fn baselines(splits: &Splits, metric: Metric) -> Baselines {
    let (commonest, lookup) = (commonest_answer(&splits.seen), Lookup::new(&splits.seen));
    Baselines {
        commonest: splits.score(metric, |_| commonest),
        lookup: splits.score(metric, |text| lookup.answer(text)),
    }
}
