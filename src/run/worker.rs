//! The page's end of a training worker. Whatever goes wrong with it arrives as one more event.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use goodhart_protocol::{Event, Failure, Request};
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, MessageEvent, Worker, WorkerOptions, WorkerType};

/// Long enough to download the largest worker over bad wifi.
const PATIENCE_SECONDS: u32 = 90;

/// Dropping it ends the worker, and no event arrives afterwards.
pub struct TrainingWorker {
    worker: Worker,
    watch: Rc<Watch>,
    _listeners: [EventListener; 2],
    _clock: Interval,
}

#[derive(Default)]
struct Watch {
    started: Cell<bool>,
    /// Requests that have not had their last event.
    open: Cell<u32>,
    /// Counted in ticks, not by the clock, so that a laptop's sleep is not taken for silence.
    silent_seconds: Cell<u32>,
}

impl TrainingWorker {
    /// Starts `script`, and sends it `first` as soon as it listens.
    pub fn spawn(script: &str, first: Request, on_event: impl Fn(Event) + 'static) -> Result<Self, Failure> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(script, &options).map_err(|_| Failure::NotLoaded)?;
        let watch = Rc::new(Watch { open: Cell::new(1), ..Watch::default() });
        let on_event = Rc::new(on_event);

        let on_message = EventListener::new(&worker, "message", {
            let (worker, watch, on_event) = (worker.clone(), watch.clone(), on_event.clone());
            move |message| {
                watch.silent_seconds.set(0);
                let event = serde_wasm_bindgen::from_value(message.unchecked_ref::<MessageEvent>().data());
                let event =
                    event.unwrap_or_else(|_| Event::Failed(Failure::Crashed("it sent an unreadable message".into())));
                match event {
                    Event::Ready => {
                        watch.started.set(true);
                        post(&worker, &first);
                    }
                    Event::Done { .. } | Event::Reply { .. } => watch.open.update(|open| open.saturating_sub(1)),
                    _ => {}
                }
                on_event(event);
            }
        });
        let on_error = EventListener::new(&worker, "error", {
            let (watch, on_event) = (watch.clone(), on_event.clone());
            move |error| {
                let crash = error.dyn_ref::<ErrorEvent>().filter(|_| watch.started.get());
                on_event(Event::Failed(crash.map_or(Failure::NotLoaded, |error| Failure::Crashed(error.message()))));
            }
        });
        // A worker that the system kills, or whose GPU hangs, sends no error at all.
        let clock = Interval::new(1000, {
            let watch = watch.clone();
            move || {
                watch.silent_seconds.update(|seconds| if watch.open.get() > 0 { seconds + 1 } else { 0 });
                if watch.silent_seconds.get() == PATIENCE_SECONDS {
                    on_event(Event::Failed(Failure::Silent { seconds: PATIENCE_SECONDS }));
                }
            }
        });
        Ok(Self { worker, watch, _listeners: [on_message, on_error], _clock: clock })
    }

    pub fn send(&self, request: &Request) {
        self.watch.open.update(|open| open + 1);
        post(&self.worker, request);
    }
}

impl Drop for TrainingWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// A request that cannot be sent is never answered, which the clock notices.
fn post(worker: &Worker, request: &Request) {
    serde_wasm_bindgen::to_value(request).ok().and_then(|message| worker.post_message(&message).ok());
}
