//! Work that a page waits for, with its status as a signal.

use std::ops::Deref;
use std::sync::Arc;

use goodhart_protocol::wire::Call;
use leptos::prelude::*;

use crate::platform::task::Task;
use crate::platform::worker::{self, Worker};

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

/// Its name in `data-state` is its own, in lower case.
#[derive(Debug, Clone, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Status {
    Idle,
    /// The share that is done, and when it began, in milliseconds.
    Running {
        done: f32,
        began: f64,
    },
    Done,
    /// With a whole message.
    Failed(String),
}

impl Status {
    /// Running, for who knows how long.
    pub const WAITING: Self = Self::Running { done: 0.0, began: 0.0 };

    pub const fn is_running(&self) -> bool {
        matches!(self, Self::Running { .. })
    }
}

/// One piece of work at a time. It belongs to the page that made it, and when that goes, so does its worker.
#[derive(Clone, Copy)]
pub struct Job {
    pub status: RwSignal<Status>,
    task: Task,
    idle: StoredValue<Option<Worker>, LocalStorage>,
}

impl Job {
    pub fn new() -> Self {
        Self { status: RwSignal::new(Status::Idle), task: Task::new(), idle: StoredValue::new_local(None) }
    }

    /// Any unfinished work is abandoned first. An error is a whole message.
    pub fn run(self, work: impl Future<Output = Result<(), String>> + 'static) {
        self.status.set(Status::Running { done: 0.0, began: js_sys::Date::now() });
        self.task
            .start(async move { _ = self.status.try_set(work.await.map_or_else(Status::Failed, |()| Status::Done)) });
    }

    /// Runs one call, and hands its reply to `then`.
    pub fn ask<C: Call<Update = f32> + 'static>(self, call: C, then: impl FnOnce(C::Reply) + 'static) {
        self.run(async move { self.call(call).await.map(then) });
    }

    /// For use within [`Self::run`]. It shows the worker's progress, and keeps the worker for the next call.
    pub async fn call<C: Call<Update = f32>>(self, call: C) -> Result<C::Reply, String> {
        let idle = self.idle.write_value().take();
        let (worker, reply) = worker::reuse(idle, call, |done| self.progress(done)).await?;
        self.idle.set_value(Some(worker));
        Ok(reply)
    }

    pub fn progress(self, share: f32) {
        self.status.try_update(|status| {
            if let Status::Running { done, .. } = status {
                *done = share;
            }
        });
    }

    pub fn cancel(self) {
        self.task.stop();
        self.status.set(Status::Idle);
    }

    pub fn is_running(self) -> bool {
        self.status.read().is_running()
    }

    pub fn failure(self) -> Option<String> {
        if let Status::Failed(message) = self.status.get() { Some(message) } else { None }
    }
}
