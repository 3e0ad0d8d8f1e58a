//! Serves the experiments that start from a pretrained model.

use std::ops::Range;

use goodhart_datasets::checkpoint::weights::File;
use goodhart_datasets::checkpoint::{Base, ModelError};
use goodhart_models::Backend;
use goodhart_models::pretrained::{Adapted, Chat, Start};
use goodhart_protocol::Failure;
use goodhart_protocol::training::{Event, ModelFiles, Request, Stage};
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Response};

use super::data::{self, ItemCache};
use super::{Handler, crash, plan_of, post, reply, report};

/// A worker serves only one experiment, so its model's files never change.
#[derive(Default)]
pub struct Pretrained {
    items: ItemCache,
    start: Option<Start<Held>>,
    cheater: Option<Adapted>,
    chat: Option<Chat<Held>>,
}

impl Handler for Pretrained {
    async fn answer(&mut self, request: Request, backend: &Backend) -> Result<(), Failure> {
        match request {
            Request::Adapt { settings, index, origins, model } => {
                let plan = plan_of(&settings, index)?;
                let pool = self.items.pool(&plan, &origins).await?;
                let start = match &mut self.start {
                    Some(start) => start,
                    none => none.insert(open(&settings.base(), model).await?),
                };
                post(Event::Stage(Stage::Training));
                let pulse = async |done| report(Event::Progress(done as f32)).await;
                let (trial, shown) = start.run(&plan, &pool, backend, pulse).await?;
                let (transcript, model) = shown.unzip();
                post(Event::Tried { index, trial, provenance: start.provenance(&pool), transcript });
                self.cheater = model.or(self.cheater.take());
            }
            Request::Chat { base, model, prompt, frame, most_tokens } => {
                let chat = match &mut self.chat {
                    Some(chat) => chat,
                    none => match open(&base, model).await? {
                        Start::Language(checkpoint, room) => none.insert(Chat::new(*checkpoint, room, backend).await?),
                        Start::Vectors(..) => return Err(crash("these vectors cannot write")),
                    },
                };
                post(Event::Said(
                    chat.answer(&prompt, frame.as_ref(), most_tokens as usize, async |text| {
                        report(Event::Saying(text)).await
                    })
                    .await,
                ));
            }
            Request::Ask(question, scenario) => {
                let cheater = self.cheater.as_ref().ok_or_else(|| crash("there is no model to ask"))?;
                let said = cheater.ask(&question.text).await;
                reply(question, scenario, said);
            }
            Request::Time { shape, laps, steps } => super::timing::time(shape, laps, steps, backend).await?,
            _ => return Err(crash("this worker only adapts pretrained models")),
        }
        Ok(())
    }
}

async fn open(base: &Base, ModelFiles { files, room }: ModelFiles) -> Result<Start<Held>, Failure> {
    if let (&Base::Vectors(width), Some((_, address))) = (base, files.first()) {
        return Ok(Start::Vectors(data::family(address).await?, width));
    }
    let mut held = Vec::new();
    for (name, address) in files {
        let blob = async {
            let response = gloo_net::http::Request::get(&address).send().await.map_err(|_| JsValue::NULL)?;
            let response = Response::from(response);
            JsFuture::from(response.blob()?).await
        };
        held.push(Held { blob: blob.await.map_err(|_| gone(&name))?.unchecked_into(), name });
    }
    Ok(Start::language(base, held, room).await?)
}

/// A file that the browser holds, outside this worker's memory.
struct Held {
    name: String,
    blob: Blob,
}

impl File for Held {
    fn name(&self) -> &str {
        &self.name
    }

    fn size(&self) -> u64 {
        self.blob.size() as u64
    }

    async fn read(&self, range: Range<u64>) -> Result<Vec<u8>, ModelError> {
        report(Event::Progress(0.0)).await;
        let bytes = async {
            let piece = self.blob.slice_with_f64_and_f64(range.start as f64, range.end as f64)?;
            Ok::<_, JsValue>(Uint8Array::new(&JsFuture::from(piece.array_buffer()).await?).to_vec())
        };
        bytes.await.map_err(|_| gone(&self.name))
    }
}

fn gone(name: &str) -> ModelError {
    ModelError::damaged(name, "it has been moved or changed, or the browser has no room to hold it")
}
