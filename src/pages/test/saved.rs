//! What `#/test` keeps in the browser: its setup, and every answer that has been paid for. Never a key.

use goodhart_endpoint::Reply;
use goodhart_model_eval::setup::{MOST_MODELS, Setup};
use idb::TransactionMode::{ReadOnly, ReadWrite};
use idb::{Error, KeyRange, Query};

use crate::platform::storage::{Local, Schema, transact};

const SETUP: Local = Local("goodhart.test.v1");
/// Each value is its key and its answer, as JSON.
const ANSWERS: Schema = ("goodhart-answers", &["answers"]);

pub fn setup() -> Setup {
    let mut setup: Setup = SETUP.get().and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
    setup.models.truncate(MOST_MODELS);
    setup
}

/// Whether the browser took it.
pub fn keep_setup(setup: &Setup) -> bool {
    serde_json::to_string(setup).is_ok_and(|json| SETUP.set(&json))
}

pub async fn answers(model: &str) -> Result<Vec<(String, Reply)>, String> {
    let found =
        transact(ANSWERS, ReadOnly, async |stores| stores[0].get_all(Some(of_model(model)?), None)?.await).await?;
    Ok(found.iter().filter_map(|json| serde_json::from_str(&json.as_string()?).ok()).collect())
}

pub async fn keep_answer(key: &str, reply: &Reply) -> Result<(), String> {
    let json = serde_json::to_string(&(key, reply)).unwrap_or_default();
    transact(ANSWERS, ReadWrite, async |stores| stores[0].put(&json.into(), Some(&key.into()))?.await).await.map(drop)
}

pub async fn forget(model: &str) -> Result<(), String> {
    transact(ANSWERS, ReadWrite, async |stores| stores[0].delete(of_model(model)?)?.await).await
}

fn of_model(model: &str) -> Result<Query, Error> {
    KeyRange::bound(&format!("{model}/").into(), &format!("{model}/~").into(), None, None).map(Query::KeyRange)
}
