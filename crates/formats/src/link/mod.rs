//! The query of a link: readable settings, then the result's code. `docs/links.md` is the reference.

#[cfg(feature = "files")]
pub mod data;
#[cfg(feature = "boards")]
pub mod rank;

mod code;
mod seal;

use goodhart_protocol::{CheatResult, Draft, Key};

const RESULT_KEY: &str = "result";
const MOST_BYTES: usize = 1_000_000;

/// Why a link's result is not shown.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error(
        "This link is cut off: its end is missing, as happens when a message breaks a long line. Ask for the whole link, or run the settings that are left."
    )]
    CutOff,
    #[error(
        "This link is damaged: its result fails a check, so it is not shown. Ask for the link again, or run its settings yourself."
    )]
    Damaged,
    #[error("This link was made by a newer version of Goodhart (result format {0}; this page reads up to {newest}). Reload to get the latest page, or run its settings yourself.", newest = code::VERSION)]
    Newer(u32),
    #[error("This link was edited: its result was made with another value of “{}” ({made_with}), so it is not shown. You can run the new settings yourself.", key.id())]
    Edited { key: Key, made_with: String },
    #[error("This link is over the limit of 1 MB, so it was not read. You can run the default settings instead.")]
    TooLong,
}

/// Everything that a query says.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Link {
    /// The settings, right or wrong. They survive a fault in the result.
    pub draft: Draft,
    /// The shared result, if there is meant to be one.
    pub result: Option<Result<CheatResult, LinkError>>,
    /// Keys that mean nothing here: a slip of the hand, or a tracker's addition.
    pub ignored: Vec<String>,
}

/// Reads the part of an address after the `?`.
pub fn read(query: &str) -> Link {
    if query.len() > MOST_BYTES {
        return Link { result: Some(Err(LinkError::TooLong)), ..Link::default() };
    }
    let (whole, stump) = split_stump(query);
    let pairs = pairs(whole);
    let code = pairs.iter().rfind(|(name, _)| name == RESULT_KEY);
    let result = code.map(|(_, code)| code::decode(code)).or(stump.then_some(Err(LinkError::CutOff)));
    let mut link = Link { result, ..Link::default() };
    if let Some(Ok(result)) = &link.result {
        link.draft = Draft::from(&result.settings);
    }
    for (name, text) in pairs {
        match Key::ALL.into_iter().find(|key| key.id() == name) {
            Some(key) => link.draft.set(key, &text),
            None if name == RESULT_KEY => {}
            None => link.ignored.push(name),
        }
    }
    link.result = link.result.map(|result| result.and_then(|result| belongs_to(result, &link.draft)));
    link
}

/// Writes the part of an address after the `?`. Every setting is spelt out, since defaults change.
pub fn write(draft: &Draft, result: Option<&CheatResult>) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.extend_pairs(Key::ALL.map(|key| (key.id(), draft.get(key))));
    query.extend_pairs(result.map(|result| (RESULT_KEY, code::encode(result))));
    query.finish()
}

/// A query's keys, in lower case, with their values.
fn pairs(query: &str) -> Vec<(String, String)> {
    // Copying from HTML leaves `&amp;` between the keys.
    let name = |raw: &str| raw.trim().trim_start_matches("amp;").to_lowercase();
    form_urlencoded::parse(query.as_bytes()).map(|(raw, text)| (name(&raw), text.into_owned())).collect()
}

/// Sets aside a last part that is only the beginning of a key, such as `&resu`.
fn split_stump(query: &str) -> (&str, bool) {
    let (whole, last) = query.rsplit_once('&').unwrap_or(("", query));
    let mut keys = Key::ALL.map(Key::id).into_iter().chain([RESULT_KEY]);
    if !last.is_empty() && keys.any(|key| key.starts_with(last)) { (whole, true) } else { (query, false) }
}

/// A result must not be shown under settings that did not make it. The device is free: it is where to reproduce.
fn belongs_to(result: CheatResult, draft: &Draft) -> Result<CheatResult, LinkError> {
    match Key::ALL.into_iter().find(|&key| key != Key::Device && draft.get(key) != result.settings.get(key)) {
        Some(key) => Err(LinkError::Edited { key, made_with: result.settings.get(key) }),
        None => Ok(result),
    }
}
