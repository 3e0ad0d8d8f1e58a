//! `#/data`: one's own results in, and everything that this browser keeps.

use leptos::prelude::*;

use crate::data::{Desk, Intake, Kept, Outcome, Reading};
use crate::route::Page;

const OPENING: &str =
    "Drop in your results, see how they were read, and get the whole audit. Nothing leaves this browser.";

#[component]
pub fn Data() -> impl IntoView {
    let desk = Desk::provide();
    let sentence = move || {
        let onward = "Check how it was read, and then see how little it takes to change that.";
        let other = desk.read.get().filter(|read| read.reading.holds_other_things() && read.restored.is_empty());
        let found = desk.look.get().map(|(sentence, _)| format!("{sentence} {onward}"));
        let votes =
            || Some(format!("The files hold {}, ready to be rated.", other.as_ref()?.records.first()?.0.summary));
        found.or_else(votes).or_else(|| other.as_ref()?.reading.error.clone()).unwrap_or_else(|| OPENING.into())
    };
    view! {
        <div class="headline">
            <h1>{Page::Data.question()}</h1>
            <p
                class="verdict"
                class:verdict-in=move || desk.look.read().is_some()
                data-testid="verdict"
                aria-live="polite"
            >
                {sentence}
            </p>
        </div>
        <Intake />
        <Outcome />
        <Reading />
        <Kept />
    }
}
