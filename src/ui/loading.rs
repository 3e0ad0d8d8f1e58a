//! A file of the site that is on its way, has arrived, or can be tried again.

use std::sync::Arc;

use leptos::prelude::*;

use super::Failure;
use crate::platform::fetch;

pub struct Loading<T: 'static>(LocalResource<Result<Arc<T>, String>>);

impl<T> Clone for Loading<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Loading<T> {}

impl<T> Loading<T> {
    /// Starts fetching `path`, to be read by `parse`.
    pub fn new(path: String, parse: fn(String) -> Result<T, String>) -> Self {
        Self(LocalResource::new(move || {
            let path = path.clone();
            async move { fetch::text(&path).await.and_then(parse).map(Arc::new) }
        }))
    }

    pub fn value(self) -> Option<Arc<T>> {
        self.0.get()?.ok()
    }

    pub fn error(self) -> Option<String> {
        self.0.get()?.err()
    }
}

#[component]
pub fn LoadError<T: 'static>(file: Loading<T>, name: &'static str) -> impl IntoView {
    let message = Signal::derive(move || file.error().map(|cause| format!("{name} could not be loaded ({cause}).")));
    view! { <Failure message retry=move || file.0.refetch() /> }
}
