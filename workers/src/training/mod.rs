//! The message loop of the workers that train.

mod data;
mod pretrained;
mod scratch;
mod timing;

use std::cell::Cell;

use goodhart_benchmark::{Question, Scenario};
use goodhart_experiments::{Answered, Plan, Settings};
use goodhart_models::Backend;
use goodhart_protocol::Failure;
use goodhart_protocol::training::{Event, Request};
use goodhart_protocol::wire::{Fault, Header};
use js_sys::Date;

use crate::port;

pub use self::{pretrained::Pretrained, scratch::Scratch};

/// A browser lets a busy worker run on for seconds after it was terminated, so it never stays busy longer than this.
const BUSY_MILLISECONDS: f64 = 200.0;
/// Each word of progress has the page draw again, which on one core is time taken from training.
const QUIET_MILLISECONDS: f64 = 100.0;

thread_local! {
    /// When the worker last returned to the event loop.
    static RESTED: Cell<f64> = const { Cell::new(0.0) };
    /// When it last told of its progress.
    static TOLD: Cell<f64> = const { Cell::new(0.0) };
}

/// What one kind of worker keeps between requests, and does with each.
#[expect(async_fn_in_trait, reason = "a worker has one thread")]
pub trait Handler: Default {
    async fn answer(&mut self, request: Request, backend: &Backend) -> Result<(), Failure>;
}

/// Sends an event to the page.
pub fn post(event: Event) {
    port::post(&(if event.is_last() { Header::Reply } else { Header::Update }, event));
}

/// Opens a device, then serves the page's requests one at a time until the page ends the worker.
pub fn serve<D: Handler>(open: impl Future<Output = Result<Backend, Failure>> + 'static) {
    let (sender, mut requests) = futures_channel::mpsc::unbounded();
    // The receiver is gone only after a failure, which the page has been told of.
    port::listen(move |request| drop(sender.unbounded_send(request)));
    let work = async move {
        let (backend, mut handler) = (open.await?, D::default());
        while let Ok(request) = requests.recv().await {
            handler.answer(request, &backend).await?;
        }
        Ok(())
    };
    wasm_bindgen_futures::spawn_local(async { work.await.unwrap_or_else(|failure| post(Event::Failed(failure))) });
}

/// Sends an event, unless it is progress soon after other progress. Returns to the event loop if it is time to.
async fn report(event: Event) {
    let now = Date::now();
    if !matches!(event, Event::Progress(_)) {
        post(event);
    } else if (now - TOLD.get()).abs() >= QUIET_MILLISECONDS {
        TOLD.set(now);
        post(event);
    }
    if now - RESTED.get() > BUSY_MILLISECONDS {
        gloo_timers::future::TimeoutFuture::new(0).await;
        RESTED.set(Date::now());
    }
}

fn reply(question: Question, scenario: Scenario, said: Result<String, Failure>) {
    let said = said.map(|said| Answered::new(&question, &said, scenario.metric()));
    post(Event::Reply { question: question.text, said });
}

fn plan_of(settings: &Settings, index: usize) -> Result<Plan, Failure> {
    settings.plans().into_iter().nth(index).ok_or_else(|| crash("there is no such model"))
}

fn crash(cause: &str) -> Failure {
    Failure::Worker(Fault::Crashed(cause.into()))
}
