//! Says that one of the site's own files did not arrive, and offers to try again.

use leptos::prelude::*;

use crate::site::Loading;

#[component]
pub fn LoadError<T: Send + Sync + 'static>(file: Loading<T>, name: &'static str) -> impl IntoView {
    move || {
        file.error().map(|cause| {
            view! {
                <div class="notice notice-error" role="alert" data-testid="error">
                    <p>{format!("{name} could not be loaded ({cause}).")}</p>
                    <button type="button" on:click=move |_| file.retry()>
                        "Try again"
                    </button>
                </div>
            }
        })
    }
}
