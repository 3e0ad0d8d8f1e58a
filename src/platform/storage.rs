//! What the visitor has read in or run, kept in the browser. `docs/storage.md` has the schema.
//!
//! An error ends the sentence "It was not saved: …".

use goodhart_documents::record::{Kept, Kind, Record};
use idb::TransactionMode::{self, ReadOnly, ReadWrite};
use idb::{Database, DatabaseEvent, Error, Factory, ObjectStore, ObjectStoreParams};
use leptos::prelude::window;
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::DomException;

/// A database's name and its stores.
pub type Schema = (&'static str, &'static [&'static str]);
/// Both stores are keyed by id. Contents are apart, so that listing never loads them.
const KEPT: Schema = ("goodhart", &["records", "contents"]);
/// To raise it, migrate in [`open`], and keep this version's sample opening.
const VERSION: u32 = 1;

/// Newest first.
pub async fn list() -> Result<Vec<Record>, String> {
    let found = transact(KEPT, ReadOnly, async |stores| stores[0].get_all(None, None)?.await).await?;
    let mut records: Vec<Record> = found.into_iter().filter_map(|object| from_value(object).ok()).collect();
    records.sort_unstable_by(|a, b| (&b.saved, &b.id).cmp(&(&a.saved, &a.id)));
    Ok(records)
}

/// None if storage is blocked.
pub async fn list_of(kind: Kind) -> Vec<Record> {
    list().await.unwrap_or_default().into_iter().filter(|record| record.kind == kind).collect()
}

pub async fn record(id: &str) -> Result<Option<Record>, String> {
    Ok(get(0, id).await?.and_then(|object| from_value(object).ok()))
}

pub async fn content(id: &str) -> Result<Option<String>, String> {
    Ok(get(1, id).await?.and_then(|text| text.as_string()))
}

/// Returns whether it was new. What is already kept stays as it is, under any name that it has been given.
pub async fn add((record, content): &Kept) -> Result<bool, String> {
    if get(1, &record.id).await?.is_some() {
        return Ok(false);
    }
    let saved =
        if record.saved.is_empty() { js_sys::Date::new_0().to_iso_string().into() } else { record.saved.clone() };
    put(&Record { saved, ..record.clone() }, Some(content)).await.map(|()| true)
}

/// Without a `content`, that is left alone.
pub async fn put(record: &Record, content: Option<&String>) -> Result<(), String> {
    let values = [to_value(record).ok(), content.map(JsValue::from)];
    let write = async |stores: &[ObjectStore]| {
        for (store, value) in stores.iter().zip(values.iter().flatten()) {
            store.put(value, Some(&JsValue::from(&record.id)))?.await?;
        }
        Ok(())
    };
    transact(KEPT, ReadWrite, write).await
}

pub async fn delete(id: &str) -> Result<(), String> {
    let delete = async |stores: &[ObjectStore]| {
        stores[0].delete(JsValue::from(id))?.await?;
        stores[1].delete(JsValue::from(id))?.await
    };
    transact(KEPT, ReadWrite, delete).await
}

async fn get(store: usize, id: &str) -> Result<Option<JsValue>, String> {
    transact(KEPT, ReadOnly, async |stores| stores[store].get(JsValue::from(id))?.await).await
}

/// What `work` gives, once all of it is safely done. Otherwise none of it is.
pub async fn transact<T>(
    schema: Schema,
    mode: TransactionMode,
    work: impl AsyncFnOnce(&[ObjectStore]) -> Result<T, Error>,
) -> Result<T, String> {
    let database = open(schema).await.map_err(explain_database)?;
    let outcome = async {
        let transaction = database.transaction(schema.1, mode)?;
        let stores = schema.1.iter().map(|name| transaction.object_store(name)).collect::<Result<Vec<_>, _>>()?;
        match work(&stores).await {
            Ok(value) if transaction.await?.is_committed() => Ok(value),
            // A full disk shows only now.
            Ok(_) => Err(stores[0].transaction().error().map_or(Error::DomExceptionNotFound, Error::DomException)),
            Err(error) => {
                _ = stores[0].transaction().abort();
                Err(error)
            }
        }
    };
    let outcome = outcome.await;
    // An open connection would hold up a newer version's upgrade in another tab.
    database.close();
    outcome.map_err(explain_database)
}

async fn open((name, stores): Schema) -> Result<Database, Error> {
    let mut request = Factory::new()?.open(name, Some(VERSION))?;
    request.on_upgrade_needed(move |event| {
        for store in stores {
            _ = event.database().and_then(|database| database.create_object_store(store, ObjectStoreParams::new()));
        }
    });
    request.await
}

fn explain_database(error: Error) -> String {
    explain(match error {
        Error::DomException(error) => error.into(),
        Error::UpdateFailed(error) => error,
        _ => JsValue::NULL,
    })
}

pub fn explain(error: JsValue) -> String {
    match error.dyn_ref::<DomException>().map(DomException::name).as_deref() {
        Some("QuotaExceededError") => "this browser’s storage is full",
        Some("VersionError") => "this browser’s storage belongs to a newer version of Goodhart, so reload the page",
        _ => "this browser’s storage is blocked or unavailable",
    }
    .into()
}

/// A key of `localStorage`, whose name carries its format's version. gloo-storage would throw where storage is blocked.
pub struct Local(pub &'static str);

impl Local {
    pub fn get(&self) -> Option<String> {
        window().local_storage().ok()??.get_item(self.0).ok()?
    }

    /// Whether the browser took it.
    pub fn set(&self, text: &str) -> bool {
        matches!(window().local_storage(), Ok(Some(storage)) if storage.set_item(self.0, text).is_ok())
    }
}
