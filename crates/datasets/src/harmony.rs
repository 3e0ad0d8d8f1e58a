//! The scores that Zhang, Dominguez-Olmedo and Hardt recorded before and after fine-tuning, and what is known of their
//! models and tasks.

use std::collections::{BTreeMap, BTreeSet};

use goodhart_ranking::{Board, Model, Task};
use serde_json::Value;

use crate::{Published, catalogue};

/// Billions of parameters and of training tokens, where the authors give both. A chat model has its base's.
const SIZES: [(&str, f64, f64); 23] = [
    ("Yi-1.5-6B", 6.06, 3600.0),
    ("Yi-1.5-9B", 8.83, 3600.0),
    ("Yi-6B", 6.06, 3000.0),
    ("Yi-9B", 8.83, 3800.0),
    ("pythia-1.4b-deduped", 1.4, 300.0),
    ("pythia-12b", 12.0, 300.0),
    ("pythia-160m-deduped", 0.16, 300.0),
    ("pythia-1b-deduped", 1.0, 300.0),
    ("pythia-2.8b-deduped", 2.8, 300.0),
    ("pythia-410m-deduped", 0.41, 300.0),
    ("pythia-6.9b-deduped", 6.9, 300.0),
    ("pythia-70m-deduped", 0.07, 300.0),
    ("Qwen1.5-0.5B", 0.62, 2400.0),
    ("Qwen1.5-1.8B", 1.84, 2400.0),
    ("Qwen1.5-14B", 14.2, 4000.0),
    ("Qwen1.5-4B", 3.95, 2400.0),
    ("Qwen1.5-7B", 7.72, 4000.0),
    ("gemma-2-2b", 2.61, 2000.0),
    ("gemma-2-9b", 9.24, 8000.0),
    ("gemma-7b", 8.54, 6000.0),
    ("Llama-3.1-8B", 8.03, 15000.0),
    ("Llama-3.2-3B", 3.21, 9000.0),
    ("Meta-Llama-3-8B", 8.03, 15000.0),
];
const CATEGORIES: [(&str, &str); 6] = [
    ("Language", "anli_r1 cola mnli mrpc qnli qqp rte sst2 wic"),
    ("Medicine", "headqa_en medmcqa"),
    ("Questions", "arc_challenge arc_easy boolq nq_open openbookqa"),
    ("Common sense", "commonsense_qa hellaswag social_iqa winogrande"),
    ("Maths", "gsm8k mathqa"),
    ("Science", "piqa sciq"),
];
/// These tasks are bits per byte on new text.
const CORPUS_ENDING: &str = "_2025";

/// Each is before tuning, and then after it.
#[derive(Debug, Clone, PartialEq)]
pub struct Recorded {
    pub boards: [Board; 2],
    /// Lower is better, and some models have no row.
    pub perplexity: [Board; 2],
}

/// Reads the catalogue's file. An error finishes the sentence "They could not be read: …".
pub fn read(text: &str) -> Result<Recorded, String> {
    let is_listed = catalogue::set(Published::Harmony).files.iter().all(|file| file.matches(text.as_bytes()));
    if is_listed { parse(text) } else { Err("it is not the file that the catalogue lists".into()) }
}

/// The file is `{key: {task: {model: number}}}`.
fn parse(text: &str) -> Result<Recorded, String> {
    let file: BTreeMap<String, BTreeMap<String, BTreeMap<String, Value>>> =
        serde_json::from_str(text).map_err(|error| error.to_string())?;
    let board = |key: &str, corpora: bool| {
        let scores = file.get(key).ok_or(format!("it has no “{key}”"))?;
        let tasks: Vec<_> = scores.keys().filter(|task| task.ends_with(CORPUS_ENDING) == corpora).collect();
        let names: BTreeSet<_> = tasks.iter().flat_map(|&task| scores[task].keys()).collect();
        let row = |key: &str, name| tasks.iter().map(|&task| file.get(key)?.get(task)?.get(name)?.as_f64()).collect();
        let model = |name| Model { errors: row(&format!("{key}_stderr"), name), ..Model::new(name, row(key, name)) };
        let columns = tasks.iter().map(|&task| Task { higher_is_better: !corpora, ..Task::new(task) }).collect();
        Board::new(columns, names.into_iter().map(model).collect()).map_err(|error| error.to_string())
    };
    let pair = |corpora| Ok::<_, String>([board("direct_eval", corpora)?, board("train_before_test", corpora)?]);
    Ok(Recorded { boards: pair(false)?, perplexity: pair(true)? })
}

/// Its training compute in FLOP: 6 × parameters × tokens.
pub fn compute(model: &str) -> Option<f64> {
    let name = model.rsplit('/').next()?;
    let base = ["-Chat", "-it", "-Instruct"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
    SIZES.iter().find(|size| size.0 == base).map(|(_, parameters, tokens)| 6e18 * parameters * tokens)
}

pub fn category(task: &str) -> Option<&'static str> {
    CATEGORIES.iter().find(|(_, tasks)| tasks.split(' ').any(|it| it == task)).map(|category| category.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_joined_by_name_and_the_corpora_kept_apart() {
        let side = r#"{"a": {"x": 0.1, "y": 0.2}, "b": {"y": 0.4, "x": 0.3}, "wiki_2025": {"y": 0.9}}"#;
        let errors = r#"{"a": {"x": 0.01}, "wiki_2025": {"y": "N/A"}}"#;
        let text = format!(r#"{{"direct_eval": {side}, "direct_eval_stderr": {errors}, "train_before_test": {side}}}"#);
        let Recorded { boards: [direct, _], perplexity: [corpora, _] } = parse(&text).unwrap();
        assert_eq!(
            direct.models()[0],
            Model { errors: vec![Some(0.01), None], ..Model::new("x", vec![Some(0.1), Some(0.3)]) }
        );
        assert_eq!((corpora.models().len(), corpora.tasks()[0].higher_is_better), (1, false));
        assert_eq!(parse("{}"), Err("it has no “direct_eval”".into()));
        assert_eq!(read(&text), Err("it is not the file that the catalogue lists".into()));
    }
}
