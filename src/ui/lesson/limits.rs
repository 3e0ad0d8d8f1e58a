//! The choice of which controls a view hides or locks.

use goodhart_classroom::embed::{Access, Control, Limits};
use leptos::prelude::*;
use strum::IntoEnumIterator;

const CHOICES: [(Access, &str); 3] = [(Access::Free, "Free"), (Access::Locked, "Locked"), (Access::Hidden, "Hidden")];

#[component]
pub fn LimitsForm(limits: Signal<Limits>, on_choice: Callback<(Control, Access)>) -> impl IntoView {
    let field = move |control: Control| {
        let option = move |(access, name): (Access, &'static str)| {
            view! { <option prop:selected=move || limits.read().get(control) == access>{name}</option> }
        };
        let choose = move |event| {
            let chosen = CHOICES.into_iter().find(|choice| choice.1 == event_target_value(&event));
            chosen.into_iter().for_each(|(access, _)| on_choice.run((control, access)));
        };
        view! {
            <label class="field">
                {control.name()} <select on:change=choose>{CHOICES.map(option)}</select>
            </label>
        }
    };
    let summary = move || match limits.with(|limits| (limits.hide.len(), limits.lock.len())) {
        (0, 0) => "Hide or lock controls".into(),
        (hidden, locked) => format!("Hide or lock controls ({hidden} hidden, {locked} locked)"),
    };
    view! {
        <details>
            <summary>{summary}</summary>
            <div class="limits">{Control::iter().map(field).collect_view()}</div>
        </details>
    }
}
