//! What the training workers share: the message loop and downloads.
#![cfg(target_arch = "wasm32")]

mod data;
#[cfg(feature = "pretrained")]
mod pretrained;
mod scratch;
mod timing;

use std::cell::Cell;

use futures_lite::StreamExt;
use goodhart_benchmark::{Question, Scenario};
use goodhart_lab::Backend;
use goodhart_protocol::wire::Fault;
use goodhart_protocol::{Answered, CheatSettings, Event, Failure, Plan, Request};
use goodhart_worker_port::{self as port, scope};
use js_sys::{Date, Promise};
use wasm_bindgen_futures::JsFuture;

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

// Unless a module runs its static constructors itself, the linker runs them again on each call from JavaScript. cubecl
// has so many that a training step on WebGPU spent more time on them than on anything else.
#[expect(unsafe_code, reason = "the linker defines this function, which takes and returns nothing")]
unsafe extern "C" {
    safe fn __wasm_call_ctors();
}

/// What one kind of worker keeps between requests, and does with each.
trait Desk: Default {
    async fn answer(&mut self, request: Request, backend: &Backend) -> Result<(), Failure>;
}

/// Opens a device, then serves the page's requests one at a time until the page ends the worker.
pub fn serve(open: impl Future<Output = Result<Backend, Failure>> + 'static) {
    serve_at::<scratch::Scratch>(open);
}

/// The same, for pretrained models.
#[cfg(feature = "pretrained")]
pub fn serve_pretrained(open: impl Future<Output = Result<Backend, Failure>> + 'static) {
    serve_at::<pretrained::Pretrained>(open);
}

/// Sends an event to the page.
pub fn post(event: Event) {
    port::send(&event, event.is_last());
}

fn serve_at<D: Desk>(open: impl Future<Output = Result<Backend, Failure>> + 'static) {
    __wasm_call_ctors();
    let (sender, mut requests) = futures_channel::mpsc::unbounded();
    // The receiver is gone only after a failure, which the page has been told of.
    port::listen(move |request| drop(sender.unbounded_send(request)));
    let work = async move {
        let (backend, mut desk) = (open.await?, D::default());
        while let Some(request) = requests.next().await {
            desk.answer(request, &backend).await?;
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
        let timer = Promise::new(&mut |resolve, _| {
            scope().set_timeout_with_callback(&resolve).ok();
        });
        JsFuture::from(timer).await.ok();
        RESTED.set(Date::now());
    }
}

fn reply(question: Question, scenario: Scenario, said: Result<String, Failure>) {
    let said = said.map(|said| Answered::new(&question, &said, scenario.metric()));
    post(Event::Reply { question: question.text, said });
}

fn plan_of(settings: &CheatSettings, index: usize) -> Result<Plan, Failure> {
    settings.plans().into_iter().nth(index).ok_or_else(|| crash("there is no such model"))
}

fn crash(cause: &str) -> Failure {
    Failure::Worker(Fault::Crashed(cause.into()))
}
