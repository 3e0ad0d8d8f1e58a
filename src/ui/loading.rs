//! A file of the site that is on its way, has arrived, or can be tried again.

use std::sync::Arc;

use leptos::prelude::*;

use super::Failure;
use crate::platform::fetch;
use crate::platform::task::Task;

/// Leptos's own `LocalResource` would put the first view over its budget.
pub struct Loading<T: 'static> {
    outcome: RwSignal<Option<Result<Arc<T>, String>>>,
    again: Trigger,
}

impl<T> Clone for Loading<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Loading<T> {}

impl<T: Send + Sync> Loading<T> {
    /// Starts fetching `path`, to be read by `parse`.
    pub fn new(path: String, parse: fn(String) -> Result<T, String>) -> Self {
        Self::following(Signal::stored(path), parse)
    }

    /// Fetches again whenever `path` changes.
    pub fn following(path: Signal<String>, parse: fn(String) -> Result<T, String>) -> Self {
        let (outcome, again, task) = (RwSignal::new(None), Trigger::new(), Task::new());
        Effect::new(move || {
            again.track();
            outcome.set(None);
            let path = path.get();
            task.start(async move { outcome.set(Some(fetch::text(&path).await.and_then(parse).map(Arc::new))) });
        });
        Self { outcome, again }
    }

    pub fn value(self) -> Option<Arc<T>> {
        self.outcome.get()?.ok()
    }

    pub fn error(self) -> Option<String> {
        self.outcome.get()?.err()
    }
}

#[component]
pub fn LoadError<T: Send + Sync + 'static>(file: Loading<T>, name: &'static str) -> impl IntoView {
    let message = Signal::derive(move || file.error().map(|cause| format!("{name} could not be loaded ({cause}).")));
    view! { <Failure message retry=move || file.again.notify() /> }
}
