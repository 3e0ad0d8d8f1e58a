//! How the page and any worker talk: each message is postcard bytes, and a worker's begin with a [`Header`].
//!
//! Both ends always come from one build, so nothing here has a version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// What a worker's message is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Header {
    /// The worker is listening.
    Ready,
    /// The share of its work that is done, from 0 to 1.
    Progress(f32),
    /// Something for the page follows. After the `last` for a request, the worker may fall silent.
    Body { last: bool },
    /// It has panicked.
    Crashed(String),
}

/// What can go wrong with any worker. Each message ends a sentence that begins "The … worker".
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Fault {
    #[error("crashed ({0}). Try again; if memory is short, with less to do.")]
    Crashed(String),
    #[error("could not be loaded. Check your connection and try again; if the site has been updated, reload the page.")]
    NotLoaded,
    #[error("gave no sign of life for {seconds} seconds, so it was stopped. Check your connection and try again.")]
    Silent { seconds: u32 },
}

/// Plain data always encodes.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap_or_default()
}

/// The value at the start of `bytes`, and what follows it.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), Fault> {
    postcard::take_from_bytes(bytes).map_err(|_| Fault::Crashed("a message was unreadable".into()))
}
