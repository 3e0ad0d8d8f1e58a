//! A pretrained model's files, on their way from huggingface.co or a folder to the workers. Only `parts/study` links it.

mod cache;
mod chooser;
mod download;
mod supply;

pub use chooser::{BaseField, ModelNotes};
pub use supply::Supply;

/// Each file's name and contents: a configuration, a tokenizer, and then the weights.
type Files = Vec<(String, web_sys::Blob)>;
