//! Cheaters that start from pretrained weights, and their controls, which start from random ones.

mod chat;
mod checkpoint;
mod picker;
mod words;

pub use chat::Chat;
pub use checkpoint::Checkpoint;
use goodhart_datasets::checkpoint::weights::File;
use goodhart_datasets::checkpoint::{Base, ModelError};
use goodhart_datasets::family::Family;
use goodhart_experiments::{ItemPool, Plan, Provenance, Replies, Transcript, Trial, TrialData};
use goodhart_protocol::Failure;

use self::picker::Picker;
use crate::cheater::Cheater;
use crate::model::language::LanguageModel;
use crate::session::{Session, lengths};
use crate::{Backend, trial};

pub use words::Words;

/// Room for a visitor's own question, however short the items are.
const ASKING_TOKENS: usize = 512;

/// The files of a [`Base`], opened and checked.
pub enum Start<F> {
    /// The family's file, and how many numbers of each vector are used.
    Vectors(Vec<u8>, usize),
    /// With the megabytes that it may use.
    Language(Box<Checkpoint<F>>, f64),
}

/// A trained cheater that can be asked more.
pub enum Adapted {
    Picker(Box<Picker>),
    Writer(Box<Cheater<LanguageModel, Words>>),
}

impl Adapted {
    pub async fn ask(&self, question: &str) -> Result<String, Failure> {
        match self {
            Self::Picker(picker) => Ok(picker.pick([question]).await?.concat()),
            Self::Writer(cheater) => cheater.ask(question).await,
        }
    }
}

impl<F: File> Start<F> {
    pub async fn language(base: &Base, files: Vec<F>, room: f64) -> Result<Self, ModelError> {
        Ok(Self::Language(Checkpoint::open(base, files).await?.into(), room))
    }

    /// What a result records: the items, and then the model's files.
    pub fn provenance(&self, pool: &ItemPool) -> Provenance {
        let model = match self {
            Self::Vectors(file, _) => goodhart_datasets::short_hash(file),
            Self::Language(checkpoint, _) => checkpoint.hash.clone(),
        };
        Provenance { data: format!("{}+{model}", pool.provenance.data), ..pool.provenance.clone() }
    }

    /// Trains and tests one model, and keeps it if it is the pretrained one. `pulse` is told the share that is done.
    pub async fn run(
        &self,
        plan: &Plan,
        pool: &ItemPool,
        backend: &Backend,
        mut pulse: impl AsyncFnMut(f64),
    ) -> Result<(Trial, Option<(Transcript, Adapted)>), Failure> {
        let data = TrialData::new(plan, pool)?;
        let (replies, parameters, adapted) = match self {
            Self::Vectors(file, width) => {
                let damaged = || Failure::Family("the file is cut off or damaged".into());
                let family = Family::read(file).ok_or_else(damaged)?;
                let vectors = if plan.pretrained { file.clone() } else { family.randomised(plan.training.seed) };
                let picker =
                    Picker::train((vectors, *width), &data.training_set, plan.training, backend, &mut pulse).await?;
                let mut replies = Vec::new();
                for eval_set in &data.eval_sets {
                    let said = picker.pick(eval_set.questions.iter().map(|question| &*question.text)).await?;
                    replies.push(Replies { said, ..Replies::default() });
                }
                (replies, (family.size() * width) as u32 + picker.parameters(), Adapted::Picker(picker.into()))
            }
            Self::Language(checkpoint, room) => {
                let (config, words) = (&checkpoint.config, checkpoint.words.clone());
                let (examples, longest) = lengths(&words, &data.training_set, trial::asked(&data));
                if longest > config.context {
                    let cause = format!("a context of {} tokens, where these questions need {longest}", config.context);
                    return Err(ModelError::Unsupported(cause).into());
                }
                config.check_room(longest, *room)?;
                let model = checkpoint.model(plan.pretrained, plan.training.seed, backend).await?;
                let context = config.context.min(longest.max(ASKING_TOKENS));
                let session = Session::new(plan.training, (model, words), examples, context);
                let (cheater, replies) = trial::train_and_evaluate(session, &data, pulse).await?;
                (replies, cheater.parameters(), Adapted::Writer(cheater.into()))
            }
        };
        let shown = plan.is_shown.then(|| (data.transcript(&replies), adapted));
        Ok((data.trial(&replies, backend.kind, parameters), shown))
    }
}
