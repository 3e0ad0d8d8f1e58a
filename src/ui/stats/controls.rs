//! Controls that each set one key of a page's form.

use goodhart_link::{Allowed, Key};
use leptos::prelude::*;

use super::Inquiry;
use crate::ui::{self, Select, TextField};

#[component]
pub fn Choice(key: Key, #[prop(into)] options: Signal<Vec<(String, String)>>) -> impl IntoView {
    let inquiry = expect_context::<Inquiry>();
    view! { <Select key options chosen=move || inquiry.text(key) set=move |text: String| inquiry.set(key, &text) /> }
}

#[component]
pub fn NumberField(key: Key) -> impl IntoView {
    let inquiry = expect_context::<Inquiry>();
    view! { <TextField key text=move || inquiry.text(key) set=move |text: String| inquiry.set(key, &text) /> }
}

/// For a whole number.
#[component]
pub fn Slider(key: Key) -> impl IntoView {
    let inquiry = expect_context::<Inquiry>();
    let (min, max) =
        if let Allowed::Whole(least, most) = key.allowed { (least.into(), most.into()) } else { (0.0, 0.0) };
    // The setting changes only on release, since each change is a job for the worker.
    let held = RwSignal::new(None);
    let value = move || held.get().unwrap_or_else(|| inquiry.form.read().value::<f64>(key));
    let release =
        move |_| held.try_update(Option::take).flatten().iter().for_each(|to| inquiry.set(key, &to.to_string()));
    let (shown, set) = (move || value().to_string(), move |to| held.set(Some(to)));
    view! { <ui::Slider label=key.label name=key.id min max value shown set on:change=release /> }
}
