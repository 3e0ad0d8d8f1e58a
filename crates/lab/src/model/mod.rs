//! The models, a layer to a file.
//!
//! Sizes have the same names everywhere: `rows` in a batch, `columns` of tokens in a row, the last
//! `queries` of which produce an output, and `width` numbers for each token.

#[cfg(feature = "pretrained")]
pub mod language;

mod activation;
mod attention;
mod block;
mod init;
mod input;
mod network;
mod transformer;

pub use network::{Network, Reading};
pub use transformer::{Model, ModelConfig};
