//! What `#/test` keeps in the browser: its setup, and every answer that has been paid for. Never a key.

use goodhart_endpoint::Reply;
use goodhart_quiz::setup::{MOST_MODELS, Setup};
use js_sys::Array;
use wasm_bindgen::JsValue;
use web_sys::{IdbKeyRange, IdbTransactionMode};

use crate::store::{self, Schema, transact};

const SETUP: &str = "goodhart.test.v1";
/// Each value is its key and its answer, as JSON.
const ANSWERS: Schema<1> = ("goodhart-answers", ["answers"]);

pub fn setup() -> Setup {
    let json = store::local().and_then(|storage| storage.get_item(SETUP).ok()?);
    let mut setup: Setup = json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
    setup.models.truncate(MOST_MODELS);
    setup
}

/// Whether the browser took it.
pub fn keep_setup(setup: &Setup) -> bool {
    let storage = store::local();
    storage.zip(serde_json::to_string(setup).ok()).is_some_and(|(storage, json)| storage.set_item(SETUP, &json).is_ok())
}

pub async fn answers(model: &str) -> Result<Vec<(String, Reply)>, String> {
    let found =
        transact(ANSWERS, IdbTransactionMode::Readonly, &|[store]| store.get_all_with_key(&of_model(model)?)).await?;
    Ok(Array::from(&found).iter().filter_map(|json| serde_json::from_str(&json.as_string()?).ok()).collect())
}

pub async fn keep_answer(key: &str, reply: &Reply) -> Result<(), String> {
    let json = JsValue::from(serde_json::to_string(&(key, reply)).unwrap_or_default());
    transact(ANSWERS, IdbTransactionMode::Readwrite, &|[store]| store.put_with_key(&json, &key.into())).await.map(drop)
}

pub async fn forget(model: &str) -> Result<(), String> {
    transact(ANSWERS, IdbTransactionMode::Readwrite, &|[store]| store.delete(&of_model(model)?)).await.map(drop)
}

fn of_model(model: &str) -> Result<JsValue, JsValue> {
    IdbKeyRange::bound(&format!("{model}/").into(), &format!("{model}/~").into()).map(Into::into)
}
