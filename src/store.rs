//! What the visitor has read in or run, kept in IndexedDB. `docs/storage.md` has the schema.
//!
//! An error ends the sentence "It was not saved: …".

use goodhart_protocol::files::{Kept, Kind, Record};
use js_sys::{Array, Object, Promise, Reflect};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DomException, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode};

/// A database's name and its stores.
pub type Schema<const N: usize> = (&'static str, [&'static str; N]);

/// Both stores are keyed by id. Contents are apart, so that listing never loads them.
const KEPT: Schema<2> = ("goodhart", ["records", "contents"]);
/// To raise it, migrate in [`open`], and keep this version's sample opening.
const VERSION: u32 = 1;

/// Newest first.
pub async fn list() -> Result<Vec<Record>, String> {
    let found = transact(KEPT, IdbTransactionMode::Readonly, &|[records, _]| records.get_all()).await?;
    let mut records: Vec<_> = Array::from(&found).iter().filter_map(|object| from_object(&object)).collect();
    records.sort_unstable_by(|a, b| (&b.saved, &b.id).cmp(&(&a.saved, &a.id)));
    Ok(records)
}

pub async fn record(id: &str) -> Result<Option<Record>, String> {
    Ok(from_object(&transact(KEPT, IdbTransactionMode::Readonly, &|[records, _]| records.get(&id.into())).await?))
}

pub async fn content(id: &str) -> Result<Option<String>, String> {
    Ok(transact(KEPT, IdbTransactionMode::Readonly, &|[_, contents]| contents.get(&id.into())).await?.as_string())
}

/// Returns whether it was new. What is already kept stays as it is, under any name that it has been given.
pub async fn add((record, content): &Kept) -> Result<bool, String> {
    if self::record(&record.id).await?.is_some() {
        return Ok(false);
    }
    let saved =
        if record.saved.is_empty() { js_sys::Date::new_0().to_iso_string().into() } else { record.saved.clone() };
    let (id, object) = (JsValue::from(&record.id), to_object(&Record { saved, ..record.clone() }));
    let write = |[records, contents]: &[IdbObjectStore; 2]| {
        contents.put_with_key(&content.into(), &id)?;
        records.put_with_key(&object, &id)
    };
    transact(KEPT, IdbTransactionMode::Readwrite, &write).await.map(|_| true)
}

/// Changes a record, and leaves its content alone.
pub async fn update(record: &Record) -> Result<(), String> {
    let write =
        |[records, _]: &[IdbObjectStore; 2]| records.put_with_key(&to_object(record), &JsValue::from(&record.id));
    transact(KEPT, IdbTransactionMode::Readwrite, &write).await.map(drop)
}

pub async fn delete(id: &str) -> Result<(), String> {
    let write = |[records, contents]: &[IdbObjectStore; 2]| contents.delete(&id.into()).and(records.delete(&id.into()));
    transact(KEPT, IdbTransactionMode::Readwrite, &write).await.map(drop)
}

type Work<'a, const N: usize> = &'a dyn Fn(&[IdbObjectStore; N]) -> Result<IdbRequest, JsValue>;

/// The result of the request that `work` returns, once all of the work is safely done. Otherwise none of it is.
pub async fn transact<const N: usize>(
    schema: Schema<N>,
    mode: IdbTransactionMode,
    work: Work<'_, N>,
) -> Result<JsValue, String> {
    let database = open(schema.0, &schema.1).await.map_err(explain)?;
    let outcome = async {
        let transaction =
            database.transaction_with_str_sequence_and_mode(&Array::from_iter(schema.1.map(JsValue::from)), mode)?;
        let stores = schema.1.iter().map(|name| transaction.object_store(name)).collect::<Result<Vec<_>, _>>()?;
        let stores = stores.try_into().map_err(|_| JsValue::NULL)?;
        let request = work(&stores).inspect_err(|_| drop(transaction.abort()))?;
        let ended = Promise::new(&mut |resolve, reject| {
            transaction.set_oncomplete(Some(&resolve));
            transaction.set_onabort(Some(&reject));
        });
        JsFuture::from(ended).await.map_err(|event| transaction.error().map_or(event, Into::into))?;
        request.result()
    };
    let outcome = outcome.await;
    // An open connection would hold up a newer version's upgrade in another tab.
    database.close();
    outcome.map_err(explain)
}

async fn open(database: &str, stores: &[&'static str]) -> Result<IdbDatabase, JsValue> {
    let request = window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32(database, VERSION)?;
    let upgrade = Closure::<dyn Fn()>::new({
        let (request, stores) = (request.clone(), stores.to_vec());
        move || {
            for (database, name) in
                request.result().iter().flat_map(|database| stores.iter().map(move |name| (database, name)))
            {
                database.unchecked_ref::<IdbDatabase>().create_object_store(name).ok();
            }
        }
    });
    request.set_onupgradeneeded(Some(upgrade.as_ref().unchecked_ref()));
    let opened = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    });
    JsFuture::from(opened).await.map_err(|event| request.error().ok().flatten().map_or(event, Into::into))?;
    Ok(request.result()?.unchecked_into())
}

pub fn explain(error: JsValue) -> String {
    match error.dyn_ref::<DomException>().map(DomException::name).as_deref() {
        Some("QuotaExceededError") => "this browser’s storage is full",
        Some("VersionError") => "this browser’s storage belongs to a newer version of Goodhart, so reload the page",
        _ => "this browser’s storage is blocked or unavailable",
    }
    .into()
}

fn to_object(Record { id, kind, name, summary, saved }: &Record) -> JsValue {
    let (object, kind) = (Object::new(), kind.names().0);
    for (key, value) in [("id", id.as_str()), ("kind", kind), ("name", name), ("summary", summary), ("saved", saved)] {
        Reflect::set(&object, &key.into(), &value.into()).ok();
    }
    object.into()
}

fn from_object(object: &JsValue) -> Option<Record> {
    let field = |key: &str| Reflect::get(object, &key.into()).ok()?.as_string();
    let stored = field("kind")?;
    let kind = Kind::ALL.into_iter().find(|kind| kind.names().0 == stored)?;
    Some(Record { id: field("id")?, kind, name: field("name")?, summary: field("summary")?, saved: field("saved")? })
}

/// Nothing if the browser blocks it.
pub fn local() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}
