//! Plain controls that are bound by functions.

use leptos::prelude::*;

/// A whole number from `least` to `most`. Anything else is refused beside it.
pub fn number(
    label: &'static str,
    [least, most]: [u32; 2],
    value: Signal<u32>,
    set: impl Fn(u32) + 'static,
) -> AnyView {
    let refused = RwSignal::new(false);
    let change = move |event| {
        let number = event_target_value(&event).trim().parse().ok().filter(|number| (least..=most).contains(number));
        refused.set(number.map(&set).is_none());
    };
    let refusal = move || {
        refused
            .get()
            .then(|| format!("It must be a whole number from {least} to {most}, so it is still {}.", value.get()))
    };
    view! {
        <label class="field">
            {label}
            <input
                inputmode="numeric"
                autocomplete="off"
                aria-invalid=move || refused.get().then_some("true")
                prop:value=value
                on:change=change
            /> <span role="alert">{refusal}</span>
        </label>
    }
    .into_any()
}
