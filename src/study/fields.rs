//! A control for one setting.

use goodhart_protocol::Key;
use leptos::prelude::*;

use crate::run::Runner;

/// Each option is a value as a link spells it, and its name.
#[component]
pub(super) fn Choice(key: Key, label: &'static str, options: Vec<(String, String)>) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let options = options.into_iter().map(|(id, name)| {
        view! {
            <option value=id.clone() prop:selected=move || runner.settings.get().get(key) == id>
                {name}
            </option>
        }
    });
    view! {
        <label class="field" data-key=key.id()>
            {label}
            <select name=key.id() on:change=move |event| runner.set(key, &event_target_value(&event))>
                {options.collect_view()}
            </select>
        </label>
    }
}

/// A text field, because a number field hides what it cannot parse, and the message should quote it.
#[component]
pub(super) fn Number(key: Key, label: &'static str) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let invalid = move || runner.setting_errors.read().iter().any(|error| error.key == key).then_some("true");
    view! {
        <label class="field field-number">
            {label}
            <input
                name=key.id()
                inputmode=if key == Key::Rate { "text" } else { "numeric" }
                autocomplete="off"
                aria-invalid=invalid
                prop:value=move || runner.text(key)
                on:change=move |event| runner.set(key, &event_target_value(&event))
            />
        </label>
    }
}
