//! The one way in which links are read and written: typed keys, a form of them, and checksummed codes.
//!
//! Each page or experiment lists its own keys. `docs/links.md` is the reference.

pub mod code;

mod form;
mod key;

pub use form::{Form, Note, VERSION, pairs, query, without_punctuation};
pub use key::{Allowed, Key, SettingError};

/// The longest link, also once inflated.
pub const MOST_BYTES: usize = 1_000_000;
