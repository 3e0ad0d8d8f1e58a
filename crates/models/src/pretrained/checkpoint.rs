//! A language model's files, opened and held against each other.

use goodhart_datasets::checkpoint::weights::{File, Weights, hash, read_json};
use goodhart_datasets::checkpoint::{Base, CONFIG, Config, ModelError, TOKENIZER, hub};

use super::Words;
use crate::Backend;
use crate::model::language::{LanguageModel, Source};

pub struct Checkpoint<F> {
    pub config: Config,
    pub words: Words,
    /// Names all its files together.
    pub hash: String,
    weights: Weights<F>,
}

impl<F: File> Checkpoint<F> {
    /// The files are its configuration, its tokenizer, and then its weights.
    pub async fn open(base: &Base, files: Vec<F>) -> Result<Self, ModelError> {
        let mut hashes = Vec::new();
        for file in &files {
            hashes.push(hash(file).await?);
        }
        let pinned = hub::pinned(base).into_iter().flat_map(|model| model.files);
        if let Some(((file, _), _)) =
            files.iter().zip(&hashes).zip(pinned).find(|((_, hash), pinned)| *hash != pinned.1)
        {
            return Err(ModelError::damaged(file.name(), "its SHA-256 hash is not that of the published file"));
        }
        let mut files = files.into_iter();
        let config = Config::read(&read_json(&files.next().ok_or(ModelError::Missing(CONFIG))?).await?)?;
        let words = Words::read(&read_json(&files.next().ok_or(ModelError::Missing(TOKENIZER))?).await?, &config)?;
        let hash = goodhart_datasets::short_hash(hashes.concat().as_bytes());
        Ok(Self { config, words, hash, weights: Weights::open(files).await? })
    }

    /// With its own weights or random ones, and fresh adapters.
    pub async fn model(&self, pretrained: bool, seed: u32, backend: &Backend) -> Result<LanguageModel, ModelError> {
        let source = if pretrained { Source::Saved(&self.weights) } else { Source::Random };
        LanguageModel::load(&self.config, source, seed, &backend.device).await
    }
}
