//! What a page that goes a move at a time says of the move in view.

use leptos::prelude::*;

#[component]
pub fn Narration(#[prop(into)] label: Signal<String>, #[prop(into)] text: Signal<String>) -> impl IntoView {
    view! {
        <p class="move" data-testid="move" aria-live="polite">
            <span class="tag">{label}</span>
            " "
            {text}
        </p>
    }
}
