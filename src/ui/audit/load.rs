//! Fetches the board that a link names: a built-in one, one in the link itself, or one kept in this browser.

use std::cell::RefCell;

use goodhart_documents::board::{Snapshot, own_id};
use goodhart_documents::board_index;
use goodhart_documents::record::{Kept, OWN_BOARD};
use goodhart_protocol::files::{Pack, Unpack};

use crate::platform::{fetch, storage, worker};

thread_local! {
    /// The board last read, with its packed form. It is here so that an audit works even with storage blocked.
    static HANDED: RefCell<Option<(Kept, Option<String>)>> = const { RefCell::new(None) };
}

pub fn hand_over(board: Kept, packed: Option<String>) {
    HANDED.set(Some((board, packed)));
}

#[derive(Debug, Clone, PartialEq)]
pub enum Origin {
    BuiltIn,
    /// With its packed form, or why a link cannot carry it.
    Own(Result<String, String>),
    /// Someone else's, perhaps.
    Link(String),
}

pub struct Loaded {
    pub snapshot: Snapshot,
    /// The board's file.
    pub json: String,
    pub origin: Origin,
}

/// An error is a whole message.
pub async fn load(id: &str, data: Option<String>) -> Result<Loaded, String> {
    let is_own = id.starts_with(OWN_BOARD);
    let handed = HANDED.with_borrow(|handed| handed.as_ref().filter(|((record, _), _)| record.id == id).cloned());
    let record = if is_own { storage::record(id).await.ok().flatten() } else { None };
    let (json, origin) = match (handed, data) {
        (_, Some(code)) => {
            let json = worker::call(Unpack { code: code.clone() }).await??;
            let is_kept = record.is_some() && id == own_id(&json);
            (json, if is_kept { Origin::Own(Ok(code)) } else { Origin::Link(code) })
        }
        (Some(((_, json), Some(code))), _) => (json, Origin::Own(Ok(code))),
        (Some(((_, json), None)), _) => own(json).await,
        _ if is_own => {
            let found =
                storage::content(id).await.map_err(|cause| format!("Your board could not be opened: {cause}."))?;
            let missing = "This address names a board that is kept in another browser, or has been deleted. \
                Ask for its whole link, from the box under the chart, or for the board as a file.";
            own(found.ok_or(missing)?).await
        }
        _ => {
            let json = fetch::text(&board_index::path(id)).await;
            (json.map_err(|cause| format!("The board “{id}” could not be loaded ({cause})."))?, Origin::BuiltIn)
        }
    };
    let mut snapshot =
        Snapshot::from_json(&json).map_err(|error| format!("The board “{id}” cannot be shown: {error}."))?;
    if let (Some(record), Origin::Own(_)) = (record, &origin) {
        snapshot.about.title = record.name;
    }
    Ok(Loaded { snapshot, json, origin })
}

async fn own(json: String) -> (String, Origin) {
    let packed = worker::call(Pack { json: json.clone() }).await.flatten();
    (json, Origin::Own(packed))
}
