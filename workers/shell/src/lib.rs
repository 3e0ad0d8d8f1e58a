//! What the training workers share: the message loop and downloads.
#![cfg(target_arch = "wasm32")]

mod data;

use futures_lite::StreamExt;
use goodhart_lab::Backend;
use goodhart_lab::cheat::{self, Cheater, Outcome};
use goodhart_protocol::{CheatSettings, Event, Failure, Origin, Request, Stage};
use js_sys::{Date, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// A browser lets a busy worker run on for seconds after it was terminated, so it never stays busy longer than this.
const BUSY_MILLISECONDS: f64 = 200.0;

/// Opens a device, then serves the page's requests one at a time until the page ends the worker.
pub fn serve(open: impl Future<Output = Result<Backend, Failure>> + 'static) {
    // Without this the page would only learn that an instruction was "unreachable".
    std::panic::set_hook(Box::new(|panic| post(Event::Failed(Failure::Crashed(panic.to_string())))));

    let (sender, requests) = futures_channel::mpsc::unbounded();
    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
        // The receiver is gone only after a failure, which the page has been told of.
        sender.unbounded_send(message.data()).ok();
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(Event::Ready);

    wasm_bindgen_futures::spawn_local(async move {
        if let Err(failure) = answer(open, requests).await {
            post(Event::Failed(failure));
        }
    });
}

/// Sends an event to the page.
pub fn post(event: Event) {
    // If this fails there is no way left to say so. The page notices the silence.
    if let Ok(message) = serde_wasm_bindgen::to_value(&event) {
        scope().post_message(&message).ok();
    }
}

async fn answer(
    open: impl Future<Output = Result<Backend, Failure>>,
    mut requests: impl StreamExt<Item = JsValue> + Unpin,
) -> Result<(), Failure> {
    let backend = open.await?;
    let mut cheater = None;
    while let Some(message) = requests.next().await {
        match serde_wasm_bindgen::from_value(message).map_err(|error| Failure::Crashed(error.to_string()))? {
            Request::Run { settings, origin } => cheater = Some(run(settings, &origin, &backend).await?),
            Request::Ask(question) => {
                let cheater = cheater.as_ref().ok_or_else(|| Failure::Crashed("there is no model to ask".into()))?;
                post(Event::Reply { said: cheater.ask(&question).await, question });
            }
        }
    }
    Ok(())
}

async fn run(settings: CheatSettings, origin: &Origin, backend: &Backend) -> Result<Cheater, Failure> {
    post(Event::Stage(Stage::Loading));
    let dataset = data::load(&settings, origin).await?;
    post(Event::Stage(Stage::Training));
    let mut rested = Date::now();
    let report = async |event| {
        post(event);
        if Date::now() - rested > BUSY_MILLISECONDS {
            rest().await;
            rested = Date::now();
        }
    };
    let Outcome { result, transcript, cheater } = cheat::run(settings, &dataset, backend, report).await?;
    post(Event::Done { result: Box::new(result), transcript });
    Ok(cheater)
}

/// Returns to the event loop for a moment.
async fn rest() {
    let timer = Promise::new(&mut |resolve, _| {
        scope().set_timeout_with_callback(&resolve).ok();
    });
    JsFuture::from(timer).await.ok();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
