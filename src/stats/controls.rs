//! Controls that each set one key of a page's form.

use goodhart_formats::link::form::Allowed;
use leptos::prelude::*;

use super::Inquiry;

/// For a setting that is one of a few: a name for each, in order.
pub fn fixed(key: &'static str, names: &[&str]) -> Signal<Vec<(String, String)>> {
    let ids = match expect_context::<Inquiry>().form.read_untracked().allowed(key) {
        Allowed::OneOf(ids) => ids,
        _ => &[],
    };
    Signal::stored(ids.iter().zip(names).map(|(&id, &name)| (id.into(), name.into())).collect())
}

/// Each option is a value and its name. `chosen` is what is in effect, where that may not be what the form says.
#[component]
pub fn Select(
    key: &'static str,
    label: &'static str,
    options: Signal<Vec<(String, String)>>,
    #[prop(optional, into)] chosen: Option<Signal<String>>,
    #[prop(optional)] on_choice: Option<Callback<String>>,
) -> impl IntoView {
    let inquiry = expect_context::<Inquiry>();
    let chosen = Memo::new(move |_| chosen.map_or_else(|| inquiry.text(key), |chosen| chosen.get()));
    let options = Memo::new(move |_| options.get());
    let option = move |(id, name): (String, String)| {
        view! {
            <option value=id.clone() prop:selected=move || *chosen.read() == id>
                {name}
            </option>
        }
    };
    let choose = move |event| match on_choice {
        Some(choose) => choose.run(event_target_value(&event)),
        None => inquiry.set(key, &event_target_value(&event)),
    };
    view! {
        <label class="field">
            {label} <select name=key on:change=choose>
                {move || options.get().into_iter().map(option).collect_view()}
            </select>
        </label>
    }
}

#[component]
pub fn NumberField(key: &'static str, label: &'static str) -> impl IntoView {
    let inquiry = expect_context::<Inquiry>();
    view! {
        <label class="field">
            {label}
            <input
                name=key
                inputmode="decimal"
                autocomplete="off"
                prop:value=move || inquiry.text(key)
                on:change=move |event| inquiry.set(key, &event_target_value(&event))
            />
        </label>
    }
}

/// For a whole number.
#[component]
pub fn Slider(key: &'static str, label: &'static str) -> impl IntoView {
    let inquiry = expect_context::<Inquiry>();
    let (least, most) = match inquiry.form.read_untracked().allowed(key) {
        Allowed::Whole(least, most) => (least, most),
        _ => (0, 0),
    };
    // The setting changes only on release, since each change is a job for the worker.
    let held = RwSignal::new(None::<String>);
    view! {
        <label class="slider">
            <span>{label}</span>
            <input
                type="range"
                name=key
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
                {move || held.get().unwrap_or_else(|| inquiry.form.read().number(key).to_string())}
            </span>
        </label>
    }
}
