//! Terms that explain themselves on hover, focus or tap.

use goodhart_classroom::glossary::gloss;
use goodhart_words::undirected;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

/// The style sheet shows the meaning, so it is no part of the sentence when that is copied or read out.
pub fn glossed(text: &str) -> AnyView {
    let dismiss = |event: KeyboardEvent| {
        event_target::<web_sys::Element>(&event).toggle_attribute_with_force("data-shut", event.key() == "Escape").ok();
    };
    let piece = |(piece, meaning): (&str, Option<&'static str>)| match meaning {
        Some(meaning) => view! {
            <span class="term" tabindex="0" aria-description=meaning on:keydown=dismiss>
                {piece.to_owned()}
            </span>
        }
        .into_any(),
        None => piece.to_owned().into_any(),
    };
    gloss(&undirected(text)).into_iter().map(piece).collect_view().into_any()
}
