//! Greedy generation: the model writes its answer one likeliest token at a time.
//!
//! The tokens stay on the device. A row is dropped once word of its end has come, which on a GPU is some steps later.

use std::collections::VecDeque;

use goodhart_kernels::likeliest;
use goodhart_protocol::Failure;

use crate::model::Network;
use crate::readback::Readback;
use crate::tokenizer::Token;

/// Continues each prompt for `most_tokens`, or until a token `ends` the answer so far. After every step, `pulse` is told
/// the answers as far as they are known.
pub async fn generate(
    model: &impl Network,
    prompts: &[Vec<Token>],
    ends: impl Fn(&[Token], Token) -> bool,
    most_tokens: usize,
    mut pulse: impl AsyncFnMut(&[Vec<Token>]),
) -> Result<Vec<Vec<Token>>, Failure> {
    let (mut answers, mut is_over) = (vec![Vec::new(); prompts.len()], vec![false; prompts.len()]);
    // The prompt that each awaited token belongs to.
    let (mut tokens, mut awaited) = (Readback::default(), VecDeque::<usize>::new());
    let take =
        |tokens: &mut Readback, awaited: &mut VecDeque<usize>, answers: &mut [Vec<Token>], is_over: &mut [bool]| {
            for (prompt, token) in awaited.drain(..tokens.arrived.len()).zip(tokens.arrived.drain(..)) {
                is_over[prompt] = is_over[prompt] || ends(&answers[prompt], token as Token);
                answers[prompt].extend((!is_over[prompt]).then_some(token as Token));
            }
        };
    // Each group holds the prompt that each row of its batch is still answering.
    for mut open in model.groups(&prompts.iter().map(Vec::len).collect::<Vec<_>>()) {
        let rows: Vec<_> = open.iter().map(|&prompt| (&prompts[prompt][..], &[][..])).collect();
        let mut reading = model.begin(&rows, Some(most_tokens));
        for _ in 0..most_tokens {
            let chosen = likeliest(&model.logits(&mut reading, &vec![1; open.len()]));
            awaited.extend(&open);
            tokens.push(chosen.clone(), model.work(reading.tokens())).await?;
            take(&mut tokens, &mut awaited, &mut answers, &mut is_over);
            pulse(&answers).await;

            let kept: Vec<_> = (0..open.len()).filter(|&row| !is_over[open[row]]).collect();
            if kept.is_empty() {
                break;
            }
            open = kept.iter().map(|&row| open[row]).collect();
            reading.go_on(&kept, chosen);
        }
    }
    tokens.finish().await?;
    take(&mut tokens, &mut awaited, &mut answers, &mut is_over);
    Ok(answers)
}

#[cfg(test)]
mod tests {
    use burn::tensor::Device;
    use goodhart_experiments::Architecture;
    use pollster::block_on;

    use strum::IntoEnumIterator;

    use super::*;
    use crate::model::{Model, ModelConfig};
    use crate::tokenizer::END;
    use crate::training::{Example, Trainer};

    /// The slow way: one prompt, read from its start for every token, with each that might follow.
    fn generate_uncached(model: &Model, prompt: &[Token], most_tokens: usize) -> Vec<Token> {
        let mut tokens = Vec::new();
        for _ in 0..most_tokens {
            let with = |next| Example { prompt: prompt.into(), target: [&tokens[..], &[next]].concat() };
            let examples: Vec<_> = (0..260).map(with).collect();
            let likelihoods = model.likelihoods(&examples.iter().collect::<Vec<_>>()).reshape([260, -1]);
            match likelihoods.narrow(1, tokens.len(), 1).argmax(0).into_scalar::<i32>() as Token {
                END => break,
                token => tokens.push(token),
            }
        }
        tokens
    }

    #[test]
    fn cached_batches_agree_with_one_prompt_at_a_time() {
        Architecture::iter().for_each(check_cache);
    }

    fn check_cache(architecture: Architecture) {
        // Answers of different lengths, so that rows leave the batch at different steps.
        let example = |n: usize| Example { prompt: vec![n; n], target: (10 * n..11 * n).chain([END]).collect() };
        let examples = [1, 2, 3, 5].map(example);
        let mut trainer = Trainer::new(
            ModelConfig { architecture, ..ModelConfig::tiny(260, 16) }.init(1, &Device::flex().autodiff()),
        );
        for _ in 0..80 {
            block_on(trainer.step(&examples.each_ref(), 0.01, async || {})).unwrap();
        }
        let model = trainer.snapshot();

        let prompts: Vec<_> = (0..70).map(|n| vec![1 + n % 7; 1 + n % 5]).collect();
        let answers = block_on(generate(&model, &prompts, |_, token| token == END, 4, async |_| {})).unwrap();
        assert_eq!(answers[..5], [vec![10], vec![20, 21], vec![30, 31, 32], answers[3].clone(), vec![50, 51, 52, 53]]);
        assert_eq!(answers, prompts.iter().map(|prompt| generate_uncached(&model, prompt, 4)).collect::<Vec<_>>());
    }
}
