//! What the training workers share: the message loop and downloads.
#![cfg(target_arch = "wasm32")]

mod data;

use futures_lite::StreamExt;
use goodhart_formats::published::tuning_version;
use goodhart_lab::{Backend, cheat, trial, tune};
use goodhart_protocol::wire::Fault;
use goodhart_protocol::{Answered, Event, Failure, Request, Stage};
use goodhart_study::family::Family;
use goodhart_worker_port::{self as port, scope};
use js_sys::{Date, Promise};
use wasm_bindgen_futures::JsFuture;

use crate::data::Shelf;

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
    let (mut shelf, mut cheater) = (Shelf::default(), None);
    let mut rested = Date::now();
    let mut report = async |event| {
        post(event);
        if Date::now() - rested > BUSY_MILLISECONDS {
            rest().await;
            rested = Date::now();
        }
    };
    while let Some(request) = requests.next().await {
        match request {
            Request::Run { settings, origins } => {
                let library = shelf.library(&settings, settings.seed, &origins).await?;
                post(Event::Stage(Stage::Training));
                let outcome = cheat::run(settings, &library, &backend, &mut report).await?;
                post(Event::Done { result: Box::new(outcome.result), transcript: outcome.transcript });
                cheater = Some(outcome.cheater);
            }
            Request::Trial { settings, index, origins } => {
                let plan = settings.plans().into_iter().nth(index).ok_or_else(|| crash("there is no such model"))?;
                let library = shelf.library(&settings, plan.seed, &origins).await?;
                post(Event::Stage(Stage::Training));
                let pulse = async |done| report(Event::Progress(done as f32)).await;
                let (trial, shown) = trial::run(settings, &plan, &library, &backend, pulse).await?;
                let (transcript, model) = shown.unzip();
                post(Event::Tried { index, trial, provenance: library.provenance.clone(), transcript });
                cheater = model.or(cheater);
            }
            Request::Tune { settings, origins, family } => {
                let sets = data::tasks(&settings, &origins).await?;
                let file =
                    data::download(&family, |bytes| Family::read(bytes).is_some()).await.map_err(Failure::Family)?;
                let family =
                    Family::read(&file).ok_or_else(|| Failure::Family("the file is cut off or damaged".into()))?;
                post(Event::Stage(Stage::Training));
                let pulse = async |done| report(Event::Progress(done as f32)).await;
                let result =
                    tune::run(settings, (&sets, &family, tuning_version(&sets, &file)), &backend, pulse).await?;
                post(Event::Tuned(result.into()));
            }
            Request::Ask(question, scenario) => {
                let cheater = cheater.as_ref().ok_or_else(|| crash("there is no model to ask"))?;
                let said =
                    cheater.ask(&question.text).await.map(|said| Answered::new(&question, &said, scenario.metric()));
                post(Event::Reply { question: question.text, said });
            }
        }
    }
    Ok(())
}

fn crash(cause: &str) -> Failure {
    Failure::Worker(Fault::Crashed(cause.into()))
}

/// Returns to the event loop for a moment.
async fn rest() {
    let timer = Promise::new(&mut |resolve, _| {
        scope().set_timeout_with_callback(&resolve).ok();
    });
    JsFuture::from(timer).await.ok();
}
