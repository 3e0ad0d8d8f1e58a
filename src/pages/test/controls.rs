//! Plain controls that are bound by functions.

use leptos::prelude::*;

/// `choose` is told the place of the choice. Without a `label` in view, `name` stands in for it.
pub fn select(
    (label, name): (&'static str, String),
    names: Vec<String>,
    chosen: impl Fn() -> Option<usize> + Copy + Send + Sync + 'static,
    choose: impl Fn(usize) + 'static,
) -> AnyView {
    let option = |(place, name): (usize, String)| {
        view! {
            <option value=place prop:selected=move || chosen() == Some(place)>
                {name}
            </option>
        }
    };
    let change = move |event| event_target_value(&event).parse().into_iter().for_each(&choose);
    view! {
        <label class="field">
            {label} <select aria-label=(!name.is_empty()).then_some(name) on:change=change>
                {names.into_iter().enumerate().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}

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
