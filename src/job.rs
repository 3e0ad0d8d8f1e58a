//! One question at a time to a worker, with the answer as a signal.

use std::ops::Deref;
use std::sync::Arc;

use goodhart_protocol::wire::Fault;
use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::worker::{Heard, Worker};

/// A large value that is compared by identity, so that a memo can hold it cheaply.
#[derive(Debug)]
pub struct Shared<T>(Arc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Status {
    Idle,
    /// The share that is done, and when it began, in milliseconds.
    Running {
        done: f32,
        began: f64,
    },
    Done,
    /// With the worker's fault, if it was the worker that failed.
    Failed(Option<Fault>),
}

impl Status {
    /// Its name in `data-state`.
    pub const fn id(&self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Running { .. } => "running",
            Self::Done => "done",
            Self::Failed(_) => "failed",
        }
    }

    pub const fn is_running(&self) -> bool {
        matches!(self, Self::Running { .. })
    }

    pub fn fault(&self) -> Option<Fault> {
        if let Self::Failed(fault) = self { fault.clone() } else { None }
    }

    /// That fault as a whole message, for a job of the analysis worker.
    pub fn analysis_failure(&self) -> Option<String> {
        self.fault().map(|fault| format!("The analysis worker {fault}"))
    }
}

type Then<T> = Box<dyn FnOnce(T)>;

/// It belongs to the page that made it. When that page goes, so does the worker.
pub struct Job<T> {
    pub status: RwSignal<Status>,
    script: StoredValue<String>,
    worker: StoredValue<Option<Worker>, LocalStorage>,
    then: StoredValue<Option<Then<T>>, LocalStorage>,
}

impl<T> Clone for Job<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Job<T> {}

impl<T: DeserializeOwned + 'static> Job<T> {
    /// Nothing is downloaded until the first question.
    pub fn new(script: String) -> Self {
        let job = Self {
            status: RwSignal::new(Status::Idle),
            script: StoredValue::new(script),
            worker: StoredValue::new_local(None),
            then: StoredValue::new_local(None),
        };
        on_cleanup(move || job.end_worker());
        job
    }

    /// Asks, and hands the answer to `then`. An unanswered question is abandoned first.
    pub fn ask(self, request: &impl Serialize, then: impl FnOnce(T) + 'static) {
        self.cancel();
        self.then.set_value(Some(Box::new(then)));
        self.status.set(Status::Running { done: 0.0, began: js_sys::Date::now() });
        let idle = self.worker.write_value().take();
        match idle.map_or_else(|| Worker::spawn(&self.script.read_value(), move |heard| self.hear(heard)), Ok) {
            Ok(worker) => {
                worker.send(request);
                self.worker.set_value(Some(worker));
            }
            Err(fault) => self.hear(Heard::Fault(fault)),
        }
    }

    /// A busy worker cannot be interrupted, only ended.
    pub fn cancel(self) {
        if self.worker.read_value().as_ref().is_some_and(Worker::is_busy) {
            self.end_worker();
        }
        self.status.set(Status::Idle);
    }

    fn hear(self, heard: Heard<T>) {
        match heard {
            Heard::Progress(share) => self.status.update(|status| {
                if let Status::Running { done, .. } = status {
                    *done = share;
                }
            }),
            Heard::Message(answer) => {
                self.status.set(Status::Done);
                let then = self.then.write_value().take();
                if let Some(then) = then {
                    then(answer);
                }
            }
            Heard::Fault(fault) => {
                self.end_worker();
                self.status.set(Status::Failed(Some(fault)));
            }
        }
    }

    fn end_worker(self) {
        self.worker.try_update_value(Option::take);
    }
}
