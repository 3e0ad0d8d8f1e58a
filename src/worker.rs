//! The page's end of any worker. Whatever goes wrong with it arrives as one more thing heard.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use goodhart_protocol::wire::{self, Fault, Header};
use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, MessageEvent, WorkerOptions, WorkerType};

/// Long enough to download the largest worker over bad wifi.
const PATIENCE_SECONDS: u32 = 90;

pub enum Heard<T> {
    Message(T),
    Progress(f32),
    Fault(Fault),
}

type Listener = Rc<dyn Fn(Heard<&[u8]>)>;

/// Dropping it ends the worker, and nothing is heard afterwards.
pub struct Worker {
    line: Rc<Line>,
    _listeners: [EventListener; 2],
    _clock: Interval,
}

struct Line {
    worker: web_sys::Worker,
    /// Requests made before the worker listens. `None` once it does.
    waiting: RefCell<Option<Vec<Uint8Array>>>,
    /// Requests that have not had their last message.
    open: Cell<u32>,
    /// Counted in ticks, not by the clock, so that a laptop's sleep is not taken for silence.
    silent_seconds: Cell<u32>,
}

impl Worker {
    pub fn spawn<T: DeserializeOwned>(script: &str, hear: impl Fn(Heard<T>) + 'static) -> Result<Self, Fault> {
        let decode = move |heard: Heard<&[u8]>| match heard {
            Heard::Message(bytes) => {
                hear(wire::decode(bytes).map_or_else(Heard::Fault, |(body, _)| Heard::Message(body)))
            }
            Heard::Progress(done) => hear(Heard::Progress(done)),
            Heard::Fault(fault) => hear(Heard::Fault(fault)),
        };
        Self::start(script, Rc::new(decode))
    }

    pub fn send(&self, request: &impl Serialize) {
        let message = Uint8Array::from(wire::encode(request).as_slice());
        self.line.open.update(|open| open + 1);
        match &mut *self.line.waiting.borrow_mut() {
            Some(waiting) => waiting.push(message),
            None => self.line.post(&message),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.line.open.get() > 0
    }

    fn start(script: &str, hear: Listener) -> Result<Self, Fault> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = web_sys::Worker::new_with_options(script, &options).map_err(|_| Fault::NotLoaded)?;
        let waiting = RefCell::new(Some(Vec::new()));
        let line = Rc::new(Line { worker, waiting, open: Cell::new(0), silent_seconds: Cell::new(0) });

        let on_message = EventListener::new(&line.worker, "message", {
            let (line, hear) = (line.clone(), hear.clone());
            move |message| line.receive(message.unchecked_ref(), &hear)
        });
        let on_error = EventListener::new(&line.worker, "error", {
            let (line, hear) = (line.clone(), hear.clone());
            move |error| {
                let crash = error.dyn_ref::<ErrorEvent>().filter(|_| line.waiting.borrow().is_none());
                hear(Heard::Fault(crash.map_or(Fault::NotLoaded, |error| Fault::Crashed(error.message()))));
            }
        });
        // A worker that the system kills, or whose GPU hangs, sends no error at all.
        let clock = Interval::new(1000, {
            let line = line.clone();
            move || {
                line.silent_seconds.update(|seconds| if line.open.get() > 0 { seconds + 1 } else { 0 });
                if line.silent_seconds.get() == PATIENCE_SECONDS {
                    hear(Heard::Fault(Fault::Silent { seconds: PATIENCE_SECONDS }));
                }
            }
        });
        Ok(Self { line, _listeners: [on_message, on_error], _clock: clock })
    }
}

/// Starts a worker for one question, and ends it on the answer.
pub async fn once<T: DeserializeOwned + 'static>(script: &str, request: &impl Serialize) -> Result<T, Fault> {
    let (sender, answer) = futures_channel::oneshot::channel();
    let sender = Cell::new(Some(sender));
    let worker = Worker::spawn(script, move |heard| {
        let outcome = match heard {
            Heard::Message(answer) => Ok(answer),
            Heard::Fault(fault) => Err(fault),
            Heard::Progress(_) => return,
        };
        sender.take().and_then(|sender| sender.send(outcome).ok());
    })?;
    worker.send(request);
    answer.await.unwrap_or(Err(Fault::NotLoaded))
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.line.worker.terminate();
    }
}

impl Line {
    fn receive(&self, message: &MessageEvent, hear: &Listener) {
        self.silent_seconds.set(0);
        match wire::decode(&message.data().unchecked_into::<Uint8Array>().to_vec()) {
            Ok((Header::Ready, _)) => self.waiting.take().iter().flatten().for_each(|request| self.post(request)),
            Ok((Header::Progress(done), _)) => hear(Heard::Progress(done)),
            Ok((Header::Body { last }, body)) => {
                self.open.update(|open| open.saturating_sub(last.into()));
                hear(Heard::Message(body));
            }
            Ok((Header::Crashed(cause), _)) => hear(Heard::Fault(Fault::Crashed(cause))),
            Err(fault) => hear(Heard::Fault(fault)),
        }
    }

    /// A request that cannot be sent is never answered, which the clock notices.
    fn post(&self, request: &Uint8Array) {
        self.worker.post_message(request).ok();
    }
}
