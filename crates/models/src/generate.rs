//! Greedy generation: the model writes its answer one likeliest token at a time.

use goodhart_protocol::Failure;

use crate::device_failure;
use crate::model::Network;
use crate::tokenizer::Token;

/// Continues each prompt until the token `end`, or for `most_tokens`. Calls `pulse` after every step.
pub async fn generate(
    model: &impl Network,
    prompts: &[Vec<Token>],
    end: Token,
    most_tokens: usize,
    mut pulse: impl AsyncFnMut(),
) -> Result<Vec<Vec<Token>>, Failure> {
    let mut answers = vec![Vec::new(); prompts.len()];
    // Each group holds the prompt that each row of its batch is still answering.
    for mut open in model.groups(&prompts.iter().map(Vec::len).collect::<Vec<_>>()) {
        let mut reading = model.open(&open.iter().map(|&index| &prompts[index][..]).collect::<Vec<_>>(), most_tokens);
        for _ in 0..most_tokens {
            let likeliest = model.likeliest(&mut reading).into_data_async().await.map_err(device_failure)?;
            pulse().await;

            let tokens = likeliest.iter::<f32>().map(|token| token as Token);
            let going: Vec<_> = tokens.enumerate().filter(|&(_, token)| token != end).collect();
            if going.is_empty() {
                break;
            }
            for &(row, token) in &going {
                answers[open[row]].push(token);
            }
            open = going.iter().map(|&(row, _)| open[row]).collect();
            model.go_on(&mut reading, &going);
        }
    }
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
        let mut trainer = <Model as Network>::Trainer::new(
            ModelConfig { architecture, ..ModelConfig::tiny(260, 16) }.init(1, &Device::flex().autodiff()),
        );
        for _ in 0..80 {
            block_on(trainer.step(&examples.each_ref(), 0.01, async || {})).unwrap();
        }
        let model = trainer.snapshot();

        let prompts: Vec<_> = (0..70).map(|n| vec![1 + n % 7; 1 + n % 5]).collect();
        let answers = block_on(generate(&model, &prompts, END, 4, async || {})).unwrap();
        assert_eq!(answers[..5], [vec![10], vec![20, 21], vec![30, 31, 32], answers[3].clone(), vec![50, 51, 52, 53]]);
        assert_eq!(answers, prompts.iter().map(|prompt| generate_uncached(&model, prompt, 4)).collect::<Vec<_>>());
    }
}
