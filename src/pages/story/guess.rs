//! Asks for a guess, and sets it against what happened. A step can be run without one.

use goodhart_classroom::story::Guess;
use leptos::prelude::*;

/// `outcome` is the option that the result bears out, once there is one.
#[component]
pub fn Guessing(guess: Guess, chosen: RwSignal<Option<usize>>, outcome: Signal<Option<usize>>) -> impl IntoView {
    let option = move |place: usize| {
        view! {
            <label class:happened=move || outcome.get() == Some(place)>
                <input
                    type="radio"
                    name="guess"
                    prop:checked=move || chosen.get() == Some(place)
                    on:change=move |_| chosen.set(Some(place))
                />
                {guess.options[place]}
            </label>
        }
    };
    let told = move || {
        let (happened, quoted) = (outcome.get()?, |place: usize| guess.options[place].to_lowercase());
        Some(match chosen.get() {
            Some(place) if place == happened => format!("You guessed right: {}.", quoted(happened)),
            Some(place) => format!("You guessed {}. The answer: {}.", quoted(place), quoted(happened)),
            None => format!("The answer: {}.", quoted(happened)),
        })
    };
    view! {
        <fieldset class="guess" data-testid="guess" disabled=move || outcome.read().is_some()>
            <legend>
                <span class="tag">"Guess first"</span>
                " "
                {guess.question}
            </legend>
            <div>{[0, 1, 2].map(option)}</div>
            <p aria-live="polite">{told}</p>
        </fieldset>
    }
}
