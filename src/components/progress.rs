//! The state of a worker's job, with its time left and Cancel.

use goodhart_charts::words::count;
use leptos::prelude::*;

use crate::job::Status;

/// `text` says what the state means on this page.
#[component]
pub fn Progress(
    #[prop(into)] status: Signal<Status>,
    #[prop(into)] text: Signal<String>,
    cancel: Callback<()>,
) -> impl IntoView {
    let running =
        move || if let Status::Running { done, began } = status.get() { Some((f64::from(done), began)) } else { None };
    let time_left = move || {
        let (done, began) = running().filter(|&(done, _)| done >= 0.1)?;
        let seconds = (js_sys::Date::now() - began) / 1000.0 * (1.0 - done) / done;
        (seconds > 1.0).then(|| format!(" about {} left", count(seconds.ceil() as u32, "second")))
    };
    view! {
        <div class="run-status">
            <span role="status" data-testid="run-state" data-state=move || status.read().id()>
                {text}
            </span>
            <Show when=move || status.read().is_running()>
                <span class="quiet">{time_left}</span>
                " "
                <button type="button" class="plain" data-testid="cancel" on:click=move |_| cancel.run(())>
                    "Cancel"
                </button>
                <progress
                    max="1"
                    value=move || running().map(|(done, _)| done).filter(|&done| done > 0.0)
                    aria-label="Progress"
                />
            </Show>
        </div>
    }
}
