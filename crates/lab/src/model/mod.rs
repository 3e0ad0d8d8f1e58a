//! The models, a layer to a file.
//!
//! Sizes have the same names everywhere: `rows` in a batch, `columns` of tokens in a row, the last
//! `queries` of which produce an output, and `width` numbers for each token.

mod attention;
mod block;
mod decoder;
mod init;
mod input;

pub use attention::Cache;
pub use decoder::{Decoder, DecoderConfig};
pub use input::Input;
