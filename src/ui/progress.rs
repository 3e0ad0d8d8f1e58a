//! How any page starts its work, and shows that it is waiting.

use goodhart_words::count;
use leptos::prelude::*;

use super::job::Status;

/// A page's main button.
#[component]
pub fn RunButton(
    label: impl IntoView + 'static,
    #[prop(default = true.into(), into)] primary: Signal<bool>,
    #[prop(optional, into)] disabled: Signal<bool>,
    /// Whether it is meant to be pressed again and again.
    #[prop(optional, into)]
    repeats: Signal<bool>,
    press: impl Fn() + 'static,
) -> impl IntoView {
    let click = move |_| press();
    view! {
        <button type="button" class="run" class:primary=primary data-testid="run" data-repeats=move || repeats.get().then_some("") disabled=disabled on:click=click>
            {label}
        </button>
    }
}

/// `state` is for scripts, and `text` says what it means here. While it is `running`, there is a bar with the share that
/// is `done`, and any children.
#[component]
pub fn StatusLine(
    #[prop(into)] state: Signal<&'static str>,
    #[prop(into)] text: Signal<String>,
    #[prop(optional, into)] done: Signal<Option<f64>>,
    #[prop(default = "run-state")] id: &'static str,
    #[prop(optional)] children: Option<ChildrenFn>,
) -> impl IntoView {
    view! {
        <div class="run-status">
            <span role="status" data-testid=id data-state=state>
                {text}
            </span>
            <Show when=move || state.get() == "running">
                " "{children.as_ref().map(|children| children())}<progress max="1" value=done aria-label="Progress" />
            </Show>
        </div>
    }
}

pub fn time_left(seconds: f64) -> String {
    match seconds.ceil().max(1.0) as u32 {
        seconds @ ..120 => format!("about {} left", count(seconds, "second")),
        seconds => format!("about {} left", count(seconds.div_ceil(60), "minute")),
    }
}

/// A job's status, with its time left and Cancel.
#[component]
pub fn Progress(
    #[prop(into)] status: Signal<Status>,
    #[prop(into)] text: Signal<String>,
    #[prop(into)] cancel: Callback<()>,
    #[prop(default = "run-state")] id: &'static str,
) -> impl IntoView {
    let running =
        move || if let Status::Running { done, began } = status.get() { Some((f64::from(done), began)) } else { None };
    let left = move || {
        let (done, began) = running().filter(|&(done, _)| done >= 0.1)?;
        Some((js_sys::Date::now() - began) / 1000.0 * (1.0 - done) / done)
            .filter(|&seconds| seconds > 1.0)
            .map(time_left)
    };
    let done = Signal::derive(move || running().map(|(done, _)| done).filter(|&done| done > 0.0));
    view! {
        <StatusLine state=move || status.read().into_str() text done id>
            <span class="quiet">{left}</span>
            " "
            <button type="button" class="plain" data-testid="cancel" on:click=move |_| cancel.run(())>
                "Cancel"
            </button>
        </StatusLine>
    }
}
