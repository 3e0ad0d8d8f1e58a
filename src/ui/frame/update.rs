//! Has the site kept for use offline, and offers a newer build. Nothing changes until the visitor asks.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::platform::offline::ServiceWorker;

/// The first view has the network to itself for this long.
const PAUSE_MILLISECONDS: u32 = 1500;

#[component]
pub fn Update() -> impl IntoView {
    let worker = RwSignal::new_local(None::<ServiceWorker>);
    spawn_local(async move {
        TimeoutFuture::new(PAUSE_MILLISECONDS).await;
        let Some(registered) = ServiceWorker::register().await else { return };
        registered.report_in();
        while !registered.has_update() {
            TimeoutFuture::new(PAUSE_MILLISECONDS).await;
        }
        worker.set(Some(registered));
    });
    move || {
        worker.get().map(|worker| {
            view! {
                <div class="notice update actions" role="status" data-testid="update">
                    "A newer version of Goodhart is ready. What you have stored stays."
                    <button type="button" class="plain" on:click=move |_| worker.update()>
                        "Reload to use it"
                    </button>
                </div>
            }
        })
    }
}
