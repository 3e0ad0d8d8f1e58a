//! The query of a link: readable settings, then the result's code. `docs/links.md` is the reference.

#[cfg(feature = "boards")]
pub mod bench;
#[cfg(feature = "boards")]
pub mod data;
#[cfg(feature = "boards")]
pub mod form;
#[cfg(feature = "boards")]
pub mod game;
#[cfg(feature = "boards")]
pub mod rank;
#[cfg(feature = "boards")]
pub mod stats;
#[cfg(feature = "boards")]
pub mod test;

mod code;
mod seal;

use goodhart_protocol::{Draft, Finding, Key, Mode, quote};

const RESULT_KEY: &str = "result";
const MODE_KEY: &str = "mode";
/// Also once inflated.
pub const MOST_BYTES: usize = 1_000_000;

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
    #[error("This link was edited: its result is from another experiment (mode={}), so it is not shown. You can run this one yourself.", .0.id())]
    OtherMode(Mode),
    #[error(
        "On this page the setting “mode” must be {known}, but it is {wanted}. You can run the first of them instead."
    )]
    NoSuchMode { wanted: String, known: String },
    #[error("This link is over the limit of 1 MB, so it was not read. You can run the default settings instead.")]
    TooLong,
}

/// Everything that a query says.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Link {
    /// The settings, right or wrong. They survive a fault in the result.
    pub draft: Draft,
    /// The shared result, if there is meant to be one.
    pub result: Option<Result<Finding, LinkError>>,
    /// Keys that mean nothing here: a slip of the hand, or a tracker's addition.
    pub ignored: Vec<String>,
}

/// Reads the part of an address after the `?` on `#/cheat`.
pub fn read(query: &str) -> Link {
    read_among(query, Mode::CHEAT)
}

/// Reads a query for a page that runs these `modes`, its default first.
pub fn read_among(query: &str, modes: &[Mode]) -> Link {
    let usual = modes.first().copied().unwrap_or(Mode::Single);
    let bare = |mode: Mode, error| Link { draft: Draft::from(&mode.defaults()), result: error, ignored: Vec::new() };
    if query.len() > MOST_BYTES {
        return bare(usual, Some(Err(LinkError::TooLong)));
    }
    let (whole, stump) = split_stump(query);
    let pairs = pairs(whole);
    let last = |key: &str| pairs.iter().rfind(|(name, _)| name == key).map(|(_, text)| text.trim());
    let result = last(RESULT_KEY).map(code::decode).or(stump.then_some(Err(LinkError::CutOff)));
    let made = result.as_ref().and_then(|result| result.as_ref().ok()).map(|finding| *finding.settings());

    let wanted = last(MODE_KEY).or(made.map(|made| made.mode.id())).unwrap_or(usual.id());
    let mut link = match modes.iter().find(|mode| mode.id().eq_ignore_ascii_case(wanted)) {
        Some(&mode) => bare(mode, result),
        None => {
            let known = modes.iter().map(|mode| mode.id()).collect::<Vec<_>>().join(" or ");
            bare(usual, Some(Err(LinkError::NoSuchMode { wanted: quote(wanted), known })))
        }
    };
    let mode = link.draft.mode();
    if let Some(made) = made.filter(|made| made.mode == mode) {
        link.draft = Draft::from(&made);
    }
    let names_rate = made.is_some() || last(Key::Rate.id()).is_some();
    for (name, text) in pairs {
        match mode.keys().find(|key| key.id() == name) {
            Some(key) => link.draft.set(key, &text),
            None if name == RESULT_KEY || name == MODE_KEY => {}
            None => link.ignored.push(name),
        }
    }
    if !names_rate {
        link.draft.set(Key::Rate, &link.draft.read().0.usual_rate().to_string());
    }
    link.result = link.result.map(|result| result.and_then(|result| belongs_to(result, &link.draft)));
    link
}

/// Writes the part of an address after the `?`. Every setting is spelt out, since defaults change.
pub fn write(draft: &Draft, result: Option<&Finding>) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.extend_pairs((draft.mode() != Mode::Single).then_some((MODE_KEY, draft.mode().id())));
    let is_set = |&key: &Key| key != Key::Set || !draft.get(key).is_empty();
    query.extend_pairs(draft.mode().keys().filter(is_set).map(|key| (key.id(), draft.get(key))));
    query.extend_pairs(result.map(|result| (RESULT_KEY, code::encode(result))));
    query.finish()
}

/// A query's keys, in lower case, with their values.
pub fn pairs(query: &str) -> Vec<(String, String)> {
    // Copying from HTML leaves `&amp;` between the keys.
    let name = |raw: &str| raw.trim().trim_start_matches("amp;").to_lowercase();
    form_urlencoded::parse(query.as_bytes()).map(|(raw, text)| (name(&raw), text.into_owned())).collect()
}

/// Sets aside a last part that is only the beginning of a key, such as `&resu`.
fn split_stump(query: &str) -> (&str, bool) {
    let (whole, last) = query.rsplit_once('&').unwrap_or(("", query));
    let mut keys = Key::ALL.map(Key::id).into_iter().chain([RESULT_KEY, MODE_KEY]);
    if !last.is_empty() && keys.any(|key| key.starts_with(last)) { (whole, true) } else { (query, false) }
}

/// A result must not be shown under settings that did not make it.
fn belongs_to(result: Finding, draft: &Draft) -> Result<Finding, LinkError> {
    let made = result.settings();
    if made.mode != draft.mode() {
        return Err(LinkError::OtherMode(made.mode));
    }
    match made.mode.keys().find(|&key| key.binds() && draft.get(key) != made.get(key)) {
        Some(key) => Err(LinkError::Edited { key, made_with: made.get(key) }),
        None => Ok(result),
    }
}
