//! The query of a link: readable settings, then the result's code. `docs/links.md` is the reference.

mod result;

use goodhart_link::code::{CUT_OFF, DAMAGED};
use goodhart_link::{Form, Key, MOST_BYTES, Note};
use goodhart_words::quote;

use crate::{Draft, Finding, Mode, keys};

pub const MODE: Key = Key::text("mode");
pub const RESULT: Key = Key::text("result");

/// Why a link's result is not shown.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("{CUT_OFF}")]
    CutOff,
    #[error("{DAMAGED}")]
    Damaged,
    #[error("This link was made by a newer version of Goodhart (result format {0}; this page reads up to {newest}). Reload to get the latest page, or run its settings yourself.", newest = result::VERSION)]
    Newer(u32),
    #[error("This link was edited: its result was made with another value of “{}” ({made_with}), so it is not shown. You can run the new settings yourself.", key.id)]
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
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    /// The settings, right or wrong. They survive a fault in the result.
    pub draft: Draft,
    /// The shared result, if there is meant to be one.
    pub result: Option<Result<Finding, LinkError>>,
    /// Keys that mean nothing here: a slip of the hand, or a tracker's addition.
    pub ignored: Vec<String>,
}

/// Reads the part of an address after the `?`, for a page that runs these `modes`, its default first.
pub fn read(query: &str, modes: &[Mode]) -> Link {
    let usual = modes.first().copied().unwrap_or(Mode::Single);
    if query.len() > MOST_BYTES {
        return Link { draft: Draft::new(usual), result: Some(Err(LinkError::TooLong)), ignored: Vec::new() };
    }
    let (query, is_cut) = split_stump(query);
    let head = Form::read(&[MODE, RESULT], query).0;
    let result = head.given(RESULT).map(result::decode).or(is_cut.then_some(Err(LinkError::CutOff)));
    let made = result.as_ref().and_then(|result| Some(Draft::from(result.as_ref().ok()?.settings())));
    let wanted = head.given(MODE).or(made.as_ref().map(|made| made.mode.id())).unwrap_or(usual.id());
    let (mode, result) = match Mode::from_id(wanted).filter(|mode| modes.contains(mode)) {
        Some(mode) => (mode, result),
        None => {
            let known = modes.iter().map(|mode| mode.id()).collect::<Vec<_>>().join(" or ");
            (usual, Some(Err(LinkError::NoSuchMode { wanted: quote(wanted), known })))
        }
    };

    let mut draft = made.filter(|made| made.mode == mode).unwrap_or_else(|| Draft::new(mode));
    let ignored = draft.form.fill(query).into_iter().filter_map(|note| match note {
        Note::Unknown(name) if name != MODE.id && name != RESULT.id => Some(name),
        _ => None,
    });
    let ignored = ignored.collect();
    if draft.form.given(keys::RATE).is_none() {
        draft.form.set(keys::RATE, &draft.read().0.usual_rate().to_string());
    }
    Link { result: result.map(|result| belongs_to(result?, &draft)), draft, ignored }
}

/// Writes the part of an address after the `?`.
pub fn write(draft: &Draft, finding: Option<&Finding>) -> String {
    let (mode, code) =
        ((draft.mode != Mode::Single).then_some((MODE.id, draft.mode.id())), finding.map(result::encode));
    let pairs = mode.into_iter().chain(draft.form.pairs()).chain(code.as_deref().map(|code| (RESULT.id, code)));
    // A kept run's id is the hash of its link, so that keeps its spelling.
    goodhart_link::query(pairs).replace(',', "%2C")
}

/// Sets aside a last part that is only the beginning of a key, such as `&resu`.
fn split_stump(query: &str) -> (&str, bool) {
    let (whole, last) = query.rsplit_once('&').unwrap_or(("", query));
    let mut keys = Mode::all().flat_map(Mode::keys).chain(&[RESULT, MODE]);
    if !last.is_empty() && keys.any(|key| key.id.starts_with(last)) { (whole, true) } else { (query, false) }
}

/// A result must not be shown under settings that did not make it.
fn belongs_to(result: Finding, draft: &Draft) -> Result<Finding, LinkError> {
    let made = result.settings();
    if made.mode != draft.mode {
        return Err(LinkError::OtherMode(made.mode));
    }
    let edited = made.binding().find(|&(key, text)| draft.form.get(key) != text);
    edited.map(|(key, text)| LinkError::Edited { key, made_with: text.into() }).map_or(Ok(result), Err)
}
