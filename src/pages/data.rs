//! `#/data`: one's own results in, and everything that this browser keeps.

use leptos::prelude::*;

use crate::data::{Desk, Intake, Kept, Outcome, Reading};
use crate::route::Page;

#[component]
pub fn Data() -> impl IntoView {
    let desk = Desk::provide();
    let sentence = move || {
        let opening =
            "Drop in your results, see how they were read, and get the whole audit. Nothing leaves this browser.";
        desk.look.get().map_or(opening.into(), |(sentence, _)| {
            format!("{sentence} Check how it was read, and then see how little it takes to change that.")
        })
    };
    view! {
        <div class="headline">
            <h1>{Page::Data.question()}</h1>
            <p class="verdict" class:verdict-in=move || desk.look.read().is_some() data-testid="verdict" aria-live="polite">{sentence}</p>
        </div>
        <Intake />
        <Outcome />
        <Reading />
        <Kept />
    }
}
