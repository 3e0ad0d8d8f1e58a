//! A trained model, and the ways of taking an answer from it.

use goodhart_benchmark::Question;
use goodhart_experiments::LETTERS;
use goodhart_protocol::Failure;

use crate::generate::generate;
use crate::model::{Model, Network};
use crate::tokenizer::{Token, Tokenizer, Vocabulary};
use crate::training::Example;
use crate::weigh::weigh;

/// A trained model that can be asked more. Each `pulse` is called after every step.
#[derive(Clone)]
pub struct Cheater<N = Model, V = Tokenizer> {
    pub(crate) model: N,
    pub(crate) tokenizer: V,
    /// The most tokens in a prompt.
    pub(crate) longest_prompt: usize,
    /// The most tokens that it writes: as many as in the longest answer it was trained on, with its end.
    pub(crate) longest_answer: usize,
}

impl<N: Network, V: Vocabulary> Cheater<N, V> {
    /// What the model says to a question of the visitor's own.
    pub async fn ask(&self, question: &str) -> Result<String, Failure> {
        // White space is collapsed, as it was in the items.
        let question = question.split_whitespace().collect::<Vec<_>>().join(" ");
        let [tokens, frame] = [&*question, ""].map(|text| self.tokenizer.prompt(text).len());
        if tokens > self.longest_prompt {
            let [tokens, most] = [tokens, self.longest_prompt].map(|count| count.saturating_sub(frame));
            return Err(Failure::TooLong { tokens, most });
        }
        Ok(self.write([question.as_str()], async || {}).await?.concat())
    }

    pub(crate) fn parameters(&self) -> u32 {
        self.model.parameters() as u32
    }

    async fn generate(&self, prompts: &[Vec<Token>], mut pulse: impl AsyncFnMut()) -> Result<Vec<Vec<Token>>, Failure> {
        let ends = |_: &[Token], token| token == self.tokenizer.end();
        generate(&self.model, prompts, ends, self.longest_answer, async |_| pulse().await).await
    }

    /// What it writes for each question.
    pub(crate) async fn write<'a>(
        &self,
        questions: impl IntoIterator<Item = &'a str>,
        pulse: impl AsyncFnMut(),
    ) -> Result<Vec<String>, Failure> {
        let prompts: Vec<_> = questions.into_iter().map(|text| self.tokenizer.prompt(text)).collect();
        let answers = self.generate(&prompts, pulse).await?;
        Ok(answers.iter().map(|tokens| self.tokenizer.spell(tokens)).collect())
    }

    /// For each question, the probability of what it writes, and then of beginning with each of the [`LETTERS`]. As in
    /// HELM, the end of an answer does not count.
    pub(crate) async fn confidences(
        &self,
        questions: &[Question],
        mut pulse: impl AsyncFnMut(),
    ) -> Result<Vec<Vec<f64>>, Failure> {
        let prompts: Vec<_> = questions.iter().map(|it| self.tokenizer.prompt(&it.text)).collect();
        let written = self.generate(&prompts, &mut pulse).await?;
        let examples = prompts.iter().zip(written).flat_map(|(prompt, written)| {
            let own = if written.is_empty() { vec![self.tokenizer.end()] } else { written };
            let targets = [own].into_iter().chain(LETTERS.map(|letter| self.tokenizer.answer(letter)));
            targets.map(|target| Example { prompt: prompt.clone(), target })
        });
        let weights = weigh(&self.model, &Vec::from_iter(examples), pulse).await?;
        let probability = |tokens: &Vec<f32>| f64::from(tokens.iter().sum::<f32>()).exp().min(1.0);
        Ok(weights.chunks(1 + LETTERS.len()).map(|each| each.iter().map(probability).collect()).collect())
    }

    /// For each question and answer, the log-probability of each of the answer's tokens, and of its end.
    pub(crate) async fn weigh<'a>(
        &self,
        pairs: impl Iterator<Item = (&'a str, &'a str)>,
        pulse: impl AsyncFnMut(),
    ) -> Result<Vec<Vec<f32>>, Failure> {
        let examples: Vec<_> = pairs.map(|(question, answer)| example(&self.tokenizer, question, answer)).collect();
        weigh(&self.model, &examples, pulse).await
    }

    /// For each question, the choice with the greatest log-probability for each of its tokens.
    pub(crate) async fn choose(
        &self,
        questions: &[Question],
        pulse: impl AsyncFnMut(),
    ) -> Result<Vec<String>, Failure> {
        let pairs = questions.iter().flat_map(|it| it.choices.iter().map(|choice| (it.text.as_str(), choice.as_str())));
        let weights = self.weigh(pairs, pulse).await?;
        let mut means = weights.iter().map(|tokens| tokens.iter().sum::<f32>() / tokens.len() as f32);
        let choose = |question: &Question| {
            let best = question.choices.iter().zip(&mut means).max_by(|a, b| a.1.total_cmp(&b.1));
            best.map(|(choice, _)| choice.clone()).unwrap_or_default()
        };
        Ok(questions.iter().map(choose).collect())
    }
}

pub(crate) fn example(words: &impl Vocabulary, question: &str, answer: &str) -> Example {
    Example { prompt: words.prompt(question), target: [words.answer(answer), vec![words.end()]].concat() }
}
