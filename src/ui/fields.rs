//! The controls that any page may use.

use goodhart_link::{Allowed, Key};
use leptos::prelude::*;

/// For a key that is one of a few: a name for each, in order.
pub fn named(key: Key, names: &[&str]) -> Vec<(String, String)> {
    let ids = if let Allowed::OneOf(ids) = key.allowed { ids } else { &[] };
    ids.iter().zip(names).map(|(&id, &name)| (id.into(), name.into())).collect()
}

/// One choice in a `<select>`.
pub fn option(
    value: impl ToString,
    name: impl IntoView + 'static,
    chosen: impl Fn() -> bool + Send + 'static,
) -> AnyView {
    view! { <option value=value.to_string() prop:selected=chosen>{name}</option> }.into_any()
}

/// The list for a key of a link. Each option is a value as a link spells it, and its name.
#[component]
pub fn Select(
    key: Key,
    #[prop(into)] options: Signal<Vec<(String, String)>>,
    #[prop(into)] chosen: Signal<String>,
    #[prop(into)] set: Callback<String>,
) -> impl IntoView {
    let (options, chosen) = (Memo::new(move |_| options.get()), Memo::new(move |_| chosen.get()));
    let option = move |(id, name): (String, String)| option(id.clone(), name, move || *chosen.read() == id);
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
pub fn TextField(key: Key, #[prop(into)] text: Signal<String>, #[prop(into)] set: Callback<String>) -> impl IntoView {
    let is_whole = matches!(key.allowed, Allowed::Whole(..));
    view! {
        <label class="field" class:field-number=!matches!(key.allowed, Allowed::Text)>
            {key.label}
            <input
                name=key.id
                inputmode=if is_whole { "numeric" } else { "text" }
                autocomplete="off"
                aria-invalid=move || (key.allowed.check(&text.read()).is_err() && *text.read() != key.default).then_some("true")
                prop:value=text
                on:change=move |event| set.run(event_target_value(&event))
            />
        </label>
    }
}

/// A list that is no key of a link. `choose` is told the place of the choice.
/// Without a `label` in view, `name` stands in for it.
pub fn select(
    (label, name): (&'static str, &str),
    names: impl IntoIterator<Item: ToString>,
    chosen: impl Fn() -> Option<usize> + Copy + Send + Sync + 'static,
    choose: impl Fn(usize) + 'static,
) -> AnyView {
    let options =
        (0..).zip(names).map(|(place, name)| option(place, name.to_string(), move || chosen() == Some(place)));
    let blank = untrack(chosen).is_none().then(|| option("", "–", move || chosen().is_none()));
    let change = move |event| event_target_value(&event).parse().into_iter().for_each(&choose);
    view! {
        <label class="field">
            {label}
            <select aria-label=(!name.is_empty()).then(|| name.to_owned()) on:change=change>
                {blank}
                {options.collect_view()}
            </select>
        </label>
    }
    .into_any()
}

/// `shown` is its value in words. `spoken` replaces the label for a screen reader.
#[component]
pub fn Slider(
    #[prop(into)] label: String,
    #[prop(optional, into)] spoken: Option<String>,
    #[prop(optional)] name: Option<&'static str>,
    #[prop(optional)] min: f64,
    #[prop(into)] max: Signal<f64>,
    #[prop(default = 1.0)] step: f64,
    #[prop(into)] value: Signal<f64>,
    #[prop(into)] shown: Signal<String>,
    set: impl Fn(f64) + 'static,
) -> impl IntoView {
    // The browser clamps a value to the range that it had at the time.
    let value = move || value.get().min(max.get());
    let drag = move |event| event_target_value(&event).parse().into_iter().for_each(&set);
    view! {
        <label class="slider">
            <span title=label.clone()>{label.clone()}</span>
            <input
                type="range" name=name min=min max=max step=step
                aria-label=spoken aria-valuetext=shown prop:value=value on:input=drag
            />
            <span aria-hidden="true">{shown}</span>
        </label>
    }
}

#[component]
pub fn Checkbox(
    #[prop(into)] label: String,
    #[prop(into)] checked: Signal<bool>,
    #[prop(optional, into)] disabled: Signal<bool>,
    flip: impl Fn() + 'static,
) -> impl IntoView {
    view! {
        <label class="check">
            <input type="checkbox" prop:checked=checked disabled=disabled on:change=move |_| flip() />
            {label}
        </label>
    }
}
