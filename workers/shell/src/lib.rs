//! What the training workers share: the message loop and downloads.
#![cfg(target_arch = "wasm32")]

mod data;

use futures_lite::StreamExt;
use goodhart_lab::Backend;
use goodhart_lab::cheat::{self, Cheater, Outcome};
use goodhart_protocol::wire::Fault;
use goodhart_protocol::{CheatSettings, Event, Failure, Origin, Request, Stage};
use goodhart_worker_port::{self as port, scope};
use js_sys::{Date, Promise};
use wasm_bindgen_futures::JsFuture;

/// A browser lets a busy worker run on for seconds after it was terminated, so it never stays busy longer than this.
const BUSY_MILLISECONDS: f64 = 200.0;

/// Opens a device, then serves the page's requests one at a time until the page ends the worker.
pub fn serve(open: impl Future<Output = Result<Backend, Failure>> + 'static) {
    let (sender, requests) = futures_channel::mpsc::unbounded();
    // The receiver is gone only after a failure, which the page has been told of.
    port::listen(move |request| drop(sender.unbounded_send(request)));
    wasm_bindgen_futures::spawn_local(async move {
        if let Err(failure) = answer(open, requests).await {
            post(Event::Failed(failure));
        }
    });
}

/// Sends an event to the page.
pub fn post(event: Event) {
    port::send(&event, event.is_last());
}

async fn answer(
    open: impl Future<Output = Result<Backend, Failure>>,
    mut requests: impl StreamExt<Item = Request> + Unpin,
) -> Result<(), Failure> {
    let backend = open.await?;
    let mut cheater = None;
    while let Some(request) = requests.next().await {
        match request {
            Request::Run { settings, origin } => cheater = Some(run(settings, &origin, &backend).await?),
            Request::Ask(question) => {
                let cheater = cheater
                    .as_ref()
                    .ok_or_else(|| Failure::Worker(Fault::Crashed("there is no model to ask".into())))?;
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
