//! The language models against `transformers` in f64, as `record.py` recorded it, and under LoRA.
#![cfg(test)]

use goodhart_experiments::keys;
use std::path::{Path, PathBuf};

use goodhart_benchmark::{Marking, Scenario};
use goodhart_datasets::checkpoint::shape::Shape;
use goodhart_datasets::checkpoint::{Base, ModelError, hub};
use goodhart_datasets::family;
use goodhart_experiments::{ItemPool, Mode, Source};
use goodhart_models::Backend;
use goodhart_models::model::Network;
use goodhart_models::pretrained::{Checkpoint, Start};
use goodhart_protocol::Failure;
use pollster::block_on;
use serde::Deserialize;

type Files = Vec<(String, Vec<u8>)>;

#[derive(Deserialize)]
struct Case {
    model: String,
    text: String,
    ids: Vec<usize>,
    /// For each position, some tokens with their logits, the likeliest first.
    logits: Vec<Vec<(usize, f64)>>,
}

fn files(folder: &Path) -> Files {
    hub::FILES.map(|name| (name.into(), std::fs::read(folder.join(name)).unwrap())).into()
}

fn small(name: &str) -> Files {
    files(&Path::new("tests/language/small").join(name))
}

fn published(base: &Base) -> Checkpoint<(String, Vec<u8>)> {
    let files = files(&PathBuf::from(std::env::var_os("GOODHART_MODELS").unwrap()).join(base.id()));
    assert!(files.iter().zip(hub::pinned(base).unwrap().files).all(|(file, (size, _))| file.1.len() as u64 == size));
    let checkpoint = block_on(Checkpoint::open(base, files)).unwrap();
    assert_eq!(Some(checkpoint.config.shape), Shape::of(base));
    checkpoint
}

fn check(name: &str, checkpoint: &Checkpoint<(String, Vec<u8>)>, tolerance: f64) {
    let model = block_on(checkpoint.model(true, 1, &Backend::cpu())).unwrap();
    let cases = include_str!("expected.jsonl").lines().map(|line| serde_json::from_str::<Case>(line).unwrap());
    let (mut worst, mut compared) = (0.0_f64, 0);
    for Case { text, ids, logits, .. } in cases.filter(|case| case.model == name) {
        assert_eq!(checkpoint.words.encode(&text, true), ids, "{text:?}");
        if logits.is_empty() {
            continue;
        }
        let ours = model.logits(&mut model.begin(&[(&ids, &[])], None), &[ids.len()]);
        let ours: Vec<f64> = ours.into_data().iter().collect();
        for (row, expected) in ours.chunks(checkpoint.config.shape.vocabulary).zip(logits) {
            assert!(row.iter().all(|&logit| logit <= row[expected[0].0]), "another token is likeliest in {text:?}");
            compared += expected.len();
            worst = expected.into_iter().map(|(token, logit)| (row[token] - logit).abs()).fold(worst, f64::max);
        }
    }
    println!("{name}: {compared} logits, the worst off by {worst:.1e}");
    assert!(compared > 200 && worst < tolerance);
}

#[test]
fn small_random_checkpoints_agree_with_transformers() {
    for name in ["neox", "neox-serial", "llama", "qwen2"] {
        check(name, &block_on(Checkpoint::open(&Base::Folder, small(name))).unwrap(), 1e-5);
    }
}

#[test]
#[ignore = "needs GOODHART_MODELS"]
fn published_model_pythia_agrees_with_transformers() {
    check(&Base::PYTHIA.id(), &published(&Base::PYTHIA), 2e-4);
}

#[test]
#[ignore = "needs GOODHART_MODELS"]
fn published_model_smollm2_agrees_with_transformers() {
    check(&Base::SMOL.id(), &published(&Base::SMOL), 2e-4);
}

#[test]
fn other_rows_and_the_cache_change_nothing() {
    for name in ["neox", "llama"] {
        let checkpoint = block_on(Checkpoint::open(&Base::Folder, small(name))).unwrap();
        let model = block_on(checkpoint.model(true, 1, &Backend::cpu())).unwrap();
        let mut reading = model.begin(&[(&[9, 8, 7, 6], &[]), (&[5, 4], &[])], Some(1));
        let device = model.logits(&mut reading, &[1, 1]).device();
        reading.go_on(&[1], burn::tensor::Tensor::from_floats([[2.0], [3.0]], &device));
        let alone = model.logits(&mut model.begin(&[(&[5, 4], &[3])], None), &[1]);
        assert!((model.logits(&mut reading, &[1]) - alone).abs().max().into_scalar::<f32>() < 1e-5);
    }
}

/// The seen score of the control, and of the pretrained model.
fn seen(start: &Start<(String, Vec<u8>)>) -> Result<Vec<f64>, Failure> {
    let (scenario, source) = (Scenario::NqClosed, Source::Builtin);
    let settings = Mode::Pretrained
        .defaults()
        .with(keys::SCENARIO, scenario.into_str())
        .with(keys::SOURCE, source.into_str())
        .with(keys::ITEMS, 3)
        .with(keys::EPOCHS, 150)
        .with(keys::RATE, 0.01);
    let pool = ItemPool::generated(&settings.plans()[0]);
    let score = |plan| {
        let (trial, shown) = block_on(start.run(plan, &pool, &Backend::cpu(), async |_| {}))?;
        assert_eq!(shown.is_some(), plan.pretrained);
        if let Some((transcript, cheater)) = shown {
            assert_eq!(block_on(cheater.ask(&transcript.seen[0].question.text))?, transcript.seen[0].said);
        }
        Ok(trial.grades[0].model.score(Marking::Helm).value())
    };
    settings.plans().iter().map(score).collect()
}

#[test]
fn adapters_and_a_picker_each_memorise_a_few_items() {
    assert_eq!(seen(&block_on(Start::language(&Base::Folder, small("llama"), 1e3)).unwrap()), Ok(vec![1.0, 1.0]));
    let family = std::fs::read(Path::new("../../public").join(family::PATH)).unwrap();
    assert_eq!(seen(&Start::Vectors(family, 128)), Ok(vec![1.0, 1.0]));
}

#[test]
fn files_that_do_not_belong_together_are_refused_with_the_cause() {
    let edited = |from: &str, to: &str| {
        let mut files = small("neox");
        files[0].1 = String::from_utf8_lossy(&files[0].1).replace(from, to).into_bytes();
        files
    };
    let refusal = |files, room| {
        let start = block_on(Start::language(&Base::Folder, files, room)).map_err(Failure::from);
        start.and_then(|start| seen(&start)).unwrap_err().to_string()
    };
    assert!(refusal(edited("\"vocab_size\": 320", "\"vocab_size\": 200"), 1e3).contains("only 200 tokens"));
    assert!(refusal(edited("embeddings\": 2048", "embeddings\": 8"), 1e3).contains("a context of 8 tokens"));
    assert!(refusal(small("neox"), 50.0).contains("too large for this device"));
    let impostor = block_on(Checkpoint::open(&Base::PYTHIA, small("neox"))).err();
    assert!(matches!(impostor, Some(ModelError::Damaged { cause, .. }) if cause.contains("SHA-256")));
}
