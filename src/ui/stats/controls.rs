//! Controls that each set one key of a page's form.

use goodhart_link::{Allowed, Key};
use leptos::prelude::*;

use super::Inquiry;
use crate::ui::{Select, TextField};

#[component]
pub fn Choice(key: Key, #[prop(into)] options: Signal<Vec<(String, String)>>) -> impl IntoView {
    let inquiry = expect_context::<Inquiry>();
    view! { <Select key options chosen=Signal::derive(move || inquiry.text(key)) set=move |text: String| inquiry.set(key, &text) /> }
}

#[component]
pub fn NumberField(key: Key) -> impl IntoView {
    let inquiry = expect_context::<Inquiry>();
    view! { <TextField key text=Signal::derive(move || inquiry.text(key)) set=move |text: String| inquiry.set(key, &text) /> }
}

/// For a whole number.
#[component]
pub fn Slider(key: Key) -> impl IntoView {
    let inquiry = expect_context::<Inquiry>();
    let (least, most) = match key.allowed {
        Allowed::Whole(least, most) => (least, most),
        _ => (0, 0),
    };
    // The setting changes only on release, since each change is a job for the worker.
    let held = RwSignal::new(None::<String>);
    view! {
        <label class="slider">
            <span>{key.label}</span>
            <input
                type="range"
                name=key.id
                min=least
                max=most
                prop:value=move || inquiry.text(key)
                on:input=move |event| held.set(Some(event_target_value(&event)))
                on:change=move |event| {
                    held.set(None);
                    inquiry.set(key, &event_target_value(&event));
                }
            />
            <span aria-hidden="true">
                {move || held.get().unwrap_or_else(|| inquiry.form.read().value(key))}
            </span>
        </label>
    }
}
