//! A published language model, GPT-NeoX or Llama, frozen under LoRA adapters (Hu et al., 2021).
//!
//! A batch has `rows` of so many `columns` of tokens, the last `queries` of which give an output. Between layers it is flat, `[rows * columns, width]`, so that each layer is one matrix product.

mod activation;
mod adapting;
mod block;
mod input;
mod layers;
mod load;
mod memory;
mod rotary;

use burn::module::{Module, Param};
use burn::tensor::activation::log_softmax;
use burn::tensor::{Device, Tensor};

use self::adapting::Adapting;
use self::block::Block;
use self::input::Input;
use self::layers::Norm;
use self::memory::Cache;
use self::rotary::Rotary;
use super::Network;
use crate::indices;
use crate::tokenizer::Token;
use crate::training::{Example, targets};

pub use load::Source;

/// Tokens that are read together in a test.
const GROUP_TOKENS: usize = 400;

#[derive(Module, Debug)]
pub struct LanguageModel {
    /// `[vocabulary, width]`.
    tokens: Param<Tensor<2>>,
    blocks: Vec<Block>,
    norm: Norm,
    /// Like `tokens`, which serve in its place if it is absent.
    head: Option<Param<Tensor<2>>>,
    #[module(skip)]
    rotary: Rotary,
}

/// A batch on its way through the model: the columns to read next, and what has been read.
pub struct Reading {
    input: Input,
    caches: Vec<Cache>,
}

impl LanguageModel {
    /// Each row is a prompt, and as much of its answer as is known.
    pub fn begin(&self, rows: &[(&[Token], &[Token])]) -> Reading {
        let rows: Vec<_> = rows.iter().map(|&(prompt, answer)| [prompt, answer].concat()).collect();
        Reading { input: Input::new(&rows, 0), caches: vec![Cache::default(); self.blocks.len()] }
    }

    /// Reads the new columns, and returns the state of the last `queries` of them: `[rows * queries, width]`.
    pub fn forward(&self, Reading { input, caches }: &mut Reading, queries: usize) -> Tensor<2> {
        let (device, [rows, columns]) = (self.device(), input.shape());
        let (turn, mask) = (self.rotary.turn(input, &device), input.mask(columns, &device));
        let mut x = self.tokens.val().select(0, input.tokens(&device).flatten(0, 1)); // [rows * columns, width]
        for (block, cache) in self.blocks.iter().zip(caches) {
            x = block.forward(x, &turn, mask.clone(), cache);
        }
        let width = x.dims()[1];
        x.reshape([rows, columns, width]).narrow(1, columns - queries, queries).flatten(0, 1)
    }

    /// From states `[n, width]` to a score for every next token: `[n, vocabulary]`.
    pub fn logits(&self, states: Tensor<2>) -> Tensor<2> {
        self.norm.forward(states).matmul(self.head.as_ref().unwrap_or(&self.tokens).val().transpose())
    }

    fn device(&self) -> Device {
        self.tokens.val().device()
    }
}

impl Network for LanguageModel {
    type Reading = Reading;
    type Trainer = Adapting;

    fn likelihoods(&self, batch: &[&Example]) -> Tensor<2> {
        // The last target is predicted but never read.
        let rows: Vec<_> = batch.iter().map(|e| (&e.prompt[..], &e.target[..e.target.len() - 1])).collect();
        let queries = batch.iter().map(|example| example.target.len()).max().unwrap_or(0);
        let states = self.forward(&mut self.begin(&rows), queries); // [rows * queries, width]

        // The output layer is the costliest, so it is computed only where there is a target.
        let device = self.device();
        let count = targets(batch);
        let places = (1..).zip(batch).flat_map(|(row, example)| row * queries - example.target.len()..row * queries);
        let logits = self.logits(states.select(0, indices(places, [count], &device))); // [count, vocabulary]
        let targets = indices(batch.iter().flat_map(|example| example.target.iter().copied()), [count, 1], &device);
        log_softmax(logits, 1).gather(1, targets)
    }

    fn open(&self, prompts: &[&[Token]], _: usize) -> Reading {
        self.begin(&prompts.iter().map(|&prompt| (prompt, &[][..])).collect::<Vec<_>>())
    }

    fn likeliest(&self, reading: &mut Reading) -> Tensor<2> {
        self.logits(self.forward(reading, 1)).argmax(1).float()
    }

    fn go_on(&self, reading: &mut Reading, next: &[(usize, Token)]) {
        if next.len() < reading.input.shape()[0] {
            let rows = indices(next.iter().map(|&(row, _)| row), [next.len()], &self.device());
            reading.caches.iter_mut().for_each(|cache| cache.keep_rows(&rows));
        }
        reading.input = reading.input.then(next.iter().copied());
    }

    fn most_rows(&self, length: usize) -> usize {
        GROUP_TOKENS / length
    }

    fn parameters(&self) -> usize {
        self.num_params()
    }
}

#[cfg(test)]
mod tests {
    use burn::module::ModuleVisitor;
    use goodhart_datasets::checkpoint::Config;
    use goodhart_datasets::checkpoint::shape::PIECE_TOKENS;
    use pollster::block_on;

    use super::*;
    use crate::training::Trainer;

    fn model() -> LanguageModel {
        let config = Config::read(include_bytes!("../../../tests/language/small/llama/config.json")).unwrap();
        let source = Source::<(String, Vec<u8>)>::Random;
        block_on(LanguageModel::load(&config, source, 1, &Device::flex().autodiff())).unwrap()
    }

    /// Every tensor, and whether it is an adapter's.
    #[derive(Default)]
    struct Census(Vec<(bool, Vec<f32>)>, bool);

    impl ModuleVisitor for Census {
        fn enter_module(&mut self, name: &str, _: &str) {
            self.1 = matches!(name, "down" | "up");
        }

        fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
            self.0.push((self.1, param.val().into_data().iter().collect()));
        }
    }

    fn census(model: &LanguageModel) -> Vec<(bool, Vec<f32>)> {
        let mut census = Census::default();
        model.visit(&mut census);
        census.0
    }

    #[test]
    fn training_changes_every_adapter_and_no_base_weight() {
        let (mut trainer, example) = (Adapting::new(model()), Example { prompt: vec![1, 2], target: vec![3, 4] });
        let before = census(&trainer.snapshot());
        for _ in 0..3 {
            block_on(trainer.step(&[&example], 0.01, async || {})).unwrap();
        }
        let adapters = before.iter().filter(|it| it.0).count();
        assert_eq!((adapters, before.len() - adapters), (2 * 7 * 2, 2 * (7 * 2 + 2) + 3));
        for ((is_adapter, before), (_, after)) in before.into_iter().zip(census(&trainer.snapshot())) {
            assert_eq!(before != after, is_adapter);
        }
    }

    #[test]
    fn a_batch_in_pieces_has_the_loss_and_the_gradient_of_the_whole() {
        let example = |n| Example { prompt: vec![n; PIECE_TOKENS / 2], target: vec![n + 1; n] };
        let (examples, start) = ([1, 4].map(example), model());
        let whole = -start.likelihoods(&examples.each_ref()).mean();
        let slope = start.blocks[0].value.up.grad(&whole.backward()).unwrap();

        let (mut trainer, mut pulses) = (Adapting::new(start), 0);
        let loss = block_on(trainer.step(&examples.each_ref(), 1.0, async || pulses += 1)).unwrap();
        assert!(pulses == 1 && (loss - whole.into_scalar::<f32>()).abs() < 1e-5);
        // AdamW's first step from zero goes against each gradient's sign.
        assert!((trainer.snapshot().blocks[0].value.up.val() * slope).max().into_scalar::<f32>() <= 0.0);
    }
}
