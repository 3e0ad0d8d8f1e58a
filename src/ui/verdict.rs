//! A page's answer, in one sentence.

use leptos::prelude::*;

use super::glossed;

/// Until it `is_final`, the text says what is to come. A `tag` says whose figures they are, if not this tab's own.
#[component]
pub fn Sentence(
    text: impl Fn() -> String + Send + 'static,
    is_final: impl Fn() -> bool + Send + 'static,
    #[prop(optional, into)] tag: Signal<Option<&'static str>>,
    /// A second finding, set smaller.
    #[prop(optional, into)]
    more: Signal<Option<String>>,
) -> impl IntoView {
    let hook = |tag: &str| tag.starts_with("Recorded").then_some("recorded");
    view! {
        <p class="verdict" class:verdict-in=is_final data-testid="verdict" aria-live="polite">
            {move || tag.get().map(|tag| view! { <span class="tag" data-testid=hook(tag)>{tag}</span>" " })}
            {move || glossed(&text())}
            {move || more.get().map(|more| view! { " "<span class="verdict-more">{glossed(&more)}</span> })}
        </p>
    }
}
