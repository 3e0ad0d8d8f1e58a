//! The models, a layer to a file.
//!
//! Sizes have the same names everywhere: `rows` in a batch, `columns` of tokens in a row, the last
//! `queries` of which produce an output, and `width` numbers for each token.

mod attention;
mod block;
mod init;
mod input;
mod transformer;

pub use transformer::{Model, ModelConfig, Reading};
