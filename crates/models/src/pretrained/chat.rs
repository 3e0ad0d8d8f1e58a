//! A language model as it was published, answering one prompt at a time.

use goodhart_datasets::checkpoint::weights::File;
use goodhart_protocol::Failure;
use goodhart_protocol::training::Said;

use super::Checkpoint;
use crate::Backend;
use crate::generate::generate;
use crate::model::language::LanguageModel;
use crate::tokenizer::{Token, Vocabulary};

/// The memory for attention grows with the square of this.
const LONGEST_PROMPT: usize = 1024;

pub struct Chat<F> {
    checkpoint: Checkpoint<F>,
    model: LanguageModel,
}

impl<F: File> Chat<F> {
    /// `room` is the megabytes that it may use.
    pub async fn new(checkpoint: Checkpoint<F>, room: f64, backend: &Backend) -> Result<Self, Failure> {
        checkpoint.config.check_room(0, room)?;
        Ok(Self { model: checkpoint.model(true, 0, backend).await?, checkpoint })
    }

    /// Always takes the likeliest token. `hear` is told the answer so far.
    pub async fn answer(
        &self,
        prompt: &str,
        frame: Option<&[String; 3]>,
        most_tokens: usize,
        mut hear: impl AsyncFnMut(String),
    ) -> Result<Said, Failure> {
        let (words, context) = (&self.checkpoint.words, self.checkpoint.config.context);
        let asked = frame.map_or_else(|| words.prompt(prompt), |[before, after, _]| words.turn(before, prompt, after));
        let (is_chat, end) = (frame.is_some(), frame.map(|[.., end]| words.encode(end, false)).unwrap_or_default());
        let most = LONGEST_PROMPT.min(context.saturating_sub(1));
        if asked.len() > most {
            return Err(Failure::TooLong { tokens: asked.len(), most });
        }
        // A model that only continues text has finished at the end of its line.
        let ends = |written: &[Token], token| {
            token == words.end()
                || end == [token]
                || (!is_chat && words.breaks_line(token) && !words.spell(written).is_empty())
        };
        let (read, most) = (asked.len(), most_tokens.min(context - asked.len()));
        let written = generate(&self.model, &[asked], ends, most, async |so_far| hear(words.spell(&so_far[0])).await)
            .await?
            .concat();
        Ok(Said {
            text: words.spell(&written),
            is_whole: written.len() < most,
            tokens: [read, written.len()].map(|count| count as u32),
        })
    }
}
