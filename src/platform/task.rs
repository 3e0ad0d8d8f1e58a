//! Work that ends when it is replaced, stopped, or its page is left.

use futures_util::future::{AbortHandle, Either, LocalBoxFuture, abortable, select};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

/// Stopping drops the work at whatever it awaits, and with it its workers and requests.
#[derive(Clone, Copy)]
pub struct Task(StoredValue<Option<AbortHandle>>);

impl Task {
    pub fn new() -> Self {
        let task = Self(StoredValue::new(None));
        on_cleanup(move || task.stop());
        task
    }

    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        let (work, handle) = abortable::<LocalBoxFuture<()>>(Box::pin(work));
        self.stop();
        if self.0.try_set_value(Some(handle)).is_none() {
            leptos::task::spawn_local(async { _ = work.await });
        }
    }

    pub fn stop(self) {
        self.0.try_with_value(|handle| handle.as_ref().map(AbortHandle::abort));
    }
}

/// Nothing if it takes longer.
pub async fn within<T>(seconds: u32, work: impl Future<Output = T>) -> Option<T> {
    match select(std::pin::pin!(work), TimeoutFuture::new(1000 * seconds)).await {
        Either::Left((outcome, _)) => Some(outcome),
        Either::Right(_) => None,
    }
}
