//! The choice of which controls a view hides or locks.

use goodhart_classroom::embed::{Access, Control, Limits};
use leptos::prelude::*;
use strum::IntoEnumIterator;

use crate::ui::select;

const CHOICES: [(Access, &str); 3] = [(Access::Free, "Free"), (Access::Locked, "Locked"), (Access::Hidden, "Hidden")];

#[component]
pub fn LimitsForm(limits: Signal<Limits>, on_choice: Callback<(Control, Access)>) -> impl IntoView {
    let field = move |control: Control| {
        let chosen = move || CHOICES.iter().position(|choice| choice.0 == limits.read().get(control));
        select((control.name(), ""), CHOICES.map(|it| it.1), chosen, move |at| on_choice.run((control, CHOICES[at].0)))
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
