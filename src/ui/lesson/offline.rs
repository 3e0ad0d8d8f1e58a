//! The one button that fetches all of the site, for a room with no network.

use goodhart_words::download_size;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::platform::offline::ServiceWorker;
use crate::ui::{Failure, StatusLine};

const UNSUPPORTED: &str =
    "this browser keeps a site only from an https: address or localhost, and not in every private window";

#[derive(Clone, PartialEq)]
enum State {
    Unknown,
    /// So many bytes are still to fetch.
    Lacks(u64),
    /// With the share that is done, once that is known.
    Fetching(Option<f64>),
    Failed(String),
}

async fn fetch_all(state: RwSignal<State>) -> Result<(), String> {
    let worker = ServiceWorker::register().await.ok_or(UNSUPPORTED)?;
    let (lacking, mut done) = (worker.lacking().await?, 0);
    let all: u64 = lacking.iter().map(|file| file.1).sum();
    for (path, bytes) in &lacking {
        state.try_set(State::Fetching(Some(done as f64 / all.max(1) as f64)));
        worker.fetch(path).await?;
        done += bytes;
    }
    match worker.lacking().await?.first() {
        Some((path, _)) => {
            Err(format!("“{path}” was not stored. Storage may be full, or the site has just been updated"))
        }
        None => Ok(()),
    }
}

#[component]
pub fn KeepOffline() -> impl IntoView {
    let state = RwSignal::new(State::Unknown);
    spawn_local(async move {
        let Some(worker) = ServiceWorker::register().await else { return };
        let Ok(lacking) = worker.lacking().await else { return };
        if state.try_get_untracked() == Some(State::Unknown) {
            state.set(State::Lacks(lacking.iter().map(|file| file.1).sum()));
        }
    });
    let fetch = move |_| {
        if !matches!(state.get_untracked(), State::Fetching(_)) {
            state.set(State::Fetching(None));
            spawn_local(async move {
                drop(state.try_set(fetch_all(state).await.map_or_else(State::Failed, |()| State::Lacks(0))))
            });
        }
    };
    let told = Memo::new(move |_| match state.get() {
        State::Unknown => ("idle", "It fetches every page, trainer and published set.".into()),
        State::Lacks(0) => ("done", "Everything is here: any lesson now runs with no network.".into()),
        State::Lacks(bytes) => {
            ("idle", format!("The story already runs offline. The rest is about {} to download.", download_size(bytes)))
        }
        State::Fetching(_) => ("running", "Fetching…".into()),
        State::Failed(_) => ("failed", "What did arrive is kept. Press again to go on.".to_owned()),
    });
    let done = move || if let State::Fetching(done) = state.get() { done } else { None };
    let failure = Signal::derive(move || match state.get() {
        State::Failed(cause) => Some(format!("The site could not be kept for use offline: {cause}.")),
        _ => None,
    });
    view! {
        <div class="card stack">
            <div class="run-bar">
                <button type="button" data-testid="keep-offline" on:click=fetch>
                    "Fetch everything for offline use"
                </button>
                <StatusLine id="offline-state" state=move || told.read().0 text=move || told.get().1 done />
            </div>
            <Failure message=failure />
            <p class="fine-print">
                "Each device has to do this for itself. A real language model is separate: it is kept once it has been run."
            </p>
        </div>
    }
}
