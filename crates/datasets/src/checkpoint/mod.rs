//! A language model as `transformers` saves it: its configuration, its tokenizer and its weights.

pub mod hub;
pub mod shape;
pub mod weights;

mod base;
mod config;

pub use base::{Base, Repository};
pub use config::{Activation, Config};
use goodhart_words::quote;

pub const CONFIG: &str = "config.json";
pub const TOKENIZER: &str = "tokenizer.json";
pub const WEIGHTS: &str = "model.safetensors";
/// The most that either of the two JSON files may hold.
pub const MOST_JSON_BYTES: u64 = 64_000_000;

/// Why a model cannot be used. Each message names the cause and a next step.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ModelError {
    #[error(
        "This model’s architecture is {}, and only GPT-NeoX (like Pythia), Llama (like SmolLM2) and Qwen2 can be loaded. Choose another.",
        quote(.0)
    )]
    Architecture(String),
    #[error("This model uses {0}, which cannot be loaded here. Choose another.")]
    Unsupported(String),
    #[error("The model has no file called {0}. It needs {CONFIG}, {TOKENIZER} and {WEIGHTS}.")]
    Missing(&'static str),
    #[error("The model’s weights are only in PyTorch’s own format. Save it again as {WEIGHTS}.")]
    Pickled,
    #[error("That folder holds more than one model. Choose the folder of just one.")]
    Several,
    #[error(
        "This model is too large for this device: it needs about {needs:.0} MB of memory, and the limit here is \
         {room:.0} MB. Choose a smaller one."
    )]
    TooLarge { needs: f64, room: f64 },
    #[error("The model’s files do not fit together: {0}. Check that they are all from one model.")]
    Mismatch(String),
    #[error("The model’s {file} is cut off: it has {has} of its {needs} bytes. Get it again.")]
    CutOff { file: String, has: u64, needs: u64 },
    #[error("The model’s {file} could not be read: {cause}. Get it again.")]
    Damaged { file: String, cause: String },
}

impl ModelError {
    pub fn damaged(file: &str, cause: impl ToString) -> Self {
        Self::Damaged { file: file.into(), cause: cause.to_string().chars().take(160).collect() }
    }
}

/// Which of a folder's files make the model: the places of its configuration, its tokenizer, and then its weights.
///
/// The model may be in a folder within, as in Hugging Face's own cache. The outermost one counts.
pub fn choose(paths: &[String]) -> Result<Vec<usize>, ModelError> {
    let folders =
        paths.iter().filter_map(|path| path.strip_suffix(CONFIG)).filter(|it| it.is_empty() || it.ends_with('/'));
    let depth = |folder: &&str| folder.matches('/').count();
    let folder = folders.clone().min_by_key(depth).ok_or(ModelError::Missing(CONFIG))?;
    if folders.filter(|other| depth(other) == depth(&folder)).count() > 1 {
        return Err(ModelError::Several);
    }
    let all = |is_wanted: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..paths.len()).filter(|&place| paths[place].strip_prefix(folder).is_some_and(is_wanted)).collect()
    };
    let mut weights = all(&|name| name == WEIGHTS);
    if weights.is_empty() {
        weights = all(&|name| name.starts_with("model-") && name.ends_with(".safetensors"));
        weights.sort_by_key(|&place| &paths[place]);
    }
    match all(&|name| name == TOKENIZER) {
        _ if weights.is_empty() && !all(&|name| name.starts_with("pytorch_model")).is_empty() => {
            Err(ModelError::Pickled)
        }
        _ if weights.is_empty() => Err(ModelError::Missing(WEIGHTS)),
        tokenizer if tokenizer.is_empty() => Err(ModelError::Missing(TOKENIZER)),
        tokenizer => Ok([all(&|name| name == CONFIG), tokenizer, weights].concat()),
    }
}

/// Without the mark that Windows's editors put first.
pub fn unmarked(json: &[u8]) -> &[u8] {
    json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(paths: &str) -> Result<Vec<usize>, ModelError> {
        choose(&paths.split(' ').map(Into::into).collect::<Vec<_>>())
    }

    #[test]
    fn the_outermost_model_is_found_among_other_files() {
        let whole = "m/onnx/config.json m/model.safetensors m/tokenizer_config.json m/tokenizer.json m/config.json";
        assert_eq!(chosen(whole), Ok(vec![4, 3, 1]));
        let sharded = "config.json tokenizer.json model-2-of-2.safetensors model-1-of-2.safetensors";
        assert_eq!(chosen(sharded), Ok(vec![0, 1, 3, 2]));
    }

    #[test]
    fn what_is_lacking_is_named() {
        assert_eq!(chosen("m/tokenizer_config.json"), Err(ModelError::Missing(CONFIG)));
        assert_eq!(chosen("config.json tokenizer.json"), Err(ModelError::Missing(WEIGHTS)));
        assert_eq!(chosen("config.json model.safetensors"), Err(ModelError::Missing(TOKENIZER)));
        assert_eq!(chosen("config.json tokenizer.json pytorch_model.bin"), Err(ModelError::Pickled));
        assert_eq!(chosen("m/a/config.json m/b/config.json"), Err(ModelError::Several));
    }
}
