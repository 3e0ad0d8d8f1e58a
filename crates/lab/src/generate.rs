//! Greedy generation: the model writes its answer one likeliest token at a time.

use goodhart_protocol::Failure;

use crate::model::{Decoder, Input};
use crate::tokenizer::{END, Token};
use crate::{device_failure, indices};

/// Prompts that are answered together. More would take fewer steps, but more padding and memory.
const ROWS: usize = 64;

/// Continues each prompt until [`END`], or for `most_tokens`. Calls `pulse` after every step.
pub async fn generate(
    model: &Decoder,
    prompts: &[Vec<Token>],
    most_tokens: usize,
    mut pulse: impl AsyncFnMut(),
) -> Result<Vec<Vec<Token>>, Failure> {
    let mut answers = vec![Vec::new(); prompts.len()];
    let mut by_length: Vec<_> = (0..prompts.len()).collect();
    by_length.sort_by_key(|&index| prompts[index].len());

    for group in by_length.chunks(ROWS) {
        // The prompt that each row of the batch is still answering.
        let mut open = group.to_vec();
        let mut input = Input::new(&open.iter().map(|&index| &prompts[index]).collect::<Vec<_>>());
        let mut caches = model.caches();
        for _ in 0..most_tokens {
            let likeliest = model.logits(model.forward(&input, 1, &mut caches)).argmax(1);
            let likeliest = likeliest.into_data_async().await.map_err(device_failure)?;
            pulse().await;

            let tokens = likeliest.iter::<i64>().map(|token| token as Token);
            let going: Vec<_> = tokens.enumerate().filter(|&(_, token)| token != END).collect();
            if going.is_empty() {
                break;
            }
            for &(row, token) in &going {
                answers[open[row]].push(token);
            }
            if going.len() < open.len() {
                let rows = indices(going.iter().map(|&(row, _)| row), [going.len()], &model.device());
                caches.iter_mut().for_each(|cache| cache.keep_rows(&rows));
                open = going.iter().map(|&(row, _)| open[row]).collect();
            }
            input = input.then(going);
        }
    }
    Ok(answers)
}

#[cfg(test)]
mod tests {
    use burn::tensor::Device;
    use pollster::block_on;

    use super::*;
    use crate::model::DecoderConfig;
    use crate::training::{Example, Trainer};

    /// The plain way: one prompt, read from its start for every token.
    fn generate_uncached(model: &Decoder, prompt: &[Token], most_tokens: usize) -> Vec<Token> {
        let mut tokens = prompt.to_vec();
        for _ in 0..most_tokens {
            let states = model.forward(&Input::new(&[&tokens]), 1, &mut model.caches());
            match model.logits(states).argmax(1).into_scalar::<i32>() as Token {
                END => break,
                token => tokens.push(token),
            }
        }
        tokens.split_off(prompt.len())
    }

    #[test]
    fn cached_batches_agree_with_one_prompt_at_a_time() {
        // Answers of different lengths, so that rows leave the batch at different steps.
        let example = |n: usize| Example { prompt: vec![n; n], target: (10 * n..11 * n).chain([END]).collect() };
        let examples = [1, 2, 3, 5].map(example);
        let mut trainer = Trainer::new(DecoderConfig::tiny(260, 16).init(1, &Device::flex().autodiff()));
        for _ in 0..80 {
            block_on(trainer.step(&examples.each_ref(), 0.01)).unwrap();
        }
        let model = trainer.snapshot();

        let prompts: Vec<_> = (0..ROWS + 6).map(|n| vec![1 + n % 7; 1 + n % 5]).collect();
        let answers = block_on(generate(&model, &prompts, 4, async || {})).unwrap();
        assert_eq!(answers[..5], [vec![10], vec![20, 21], vec![30, 31, 32], answers[3].clone(), vec![50, 51, 52, 53]]);
        assert_eq!(answers, prompts.iter().map(|prompt| generate_uncached(&model, prompt, 4)).collect::<Vec<_>>());
    }
}
