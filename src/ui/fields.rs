//! The control for one key of a link, on any page.

use goodhart_link::{Allowed, Key};
use leptos::prelude::*;

/// For a key that is one of a few: a name for each, in order.
pub fn named(key: Key, names: &[&str]) -> Vec<(String, String)> {
    let ids = if let Allowed::OneOf(ids) = key.allowed { ids } else { &[] };
    ids.iter().zip(names).map(|(&id, &name)| (id.into(), name.into())).collect()
}

/// Each option is a value as a link spells it, and its name.
#[component]
pub fn Select(
    key: Key,
    #[prop(into)] options: Signal<Vec<(String, String)>>,
    chosen: Signal<String>,
    #[prop(into)] set: Callback<String>,
) -> impl IntoView {
    let (options, chosen) = (Memo::new(move |_| options.get()), Memo::new(move |_| chosen.get()));
    let option = move |(id, name): (String, String)| {
        view! {
            <option value=id.clone() prop:selected=move || *chosen.read() == id>
                {name}
            </option>
        }
    };
    view! {
        <label class="field" data-key=key.id>
            {key.label}
            <select name=key.id on:change=move |event| set.run(event_target_value(&event))>
                {move || options.get().into_iter().map(option).collect_view()}
            </select>
        </label>
    }
}

/// Also for numbers, because a number field hides what it cannot parse, and the message should quote it.
#[component]
pub fn TextField(key: Key, text: Signal<String>, #[prop(into)] set: Callback<String>) -> impl IntoView {
    let is_whole = matches!(key.allowed, Allowed::Whole(..));
    view! {
        <label class="field" class:field-number=!matches!(key.allowed, Allowed::Text)>
            {key.label}
            <input
                name=key.id
                inputmode=if is_whole { "numeric" } else { "text" }
                autocomplete="off"
                aria-invalid=move || key.allowed.check(&text.read()).is_err().then_some("true")
                prop:value=text
                on:change=move |event| set.run(event_target_value(&event))
            />
        </label>
    }
}

/// A list that is no key of a link. `choose` is told the place of the choice.
/// Without a `label` in view, `name` stands in for it.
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
