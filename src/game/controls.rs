//! The game's controls: the visitor's role, the dial that goes with it, and the assumptions folded away.

use goodhart_charts::game::{most_effort, most_tuning, name};
use goodhart_formats::link::game::{Key, Setup};
use leptos::prelude::*;

use super::Table;
use crate::route::Page;

#[component]
pub fn Controls() -> impl IntoView {
    let table = expect_context::<Table>();
    let is_developer = move || table.text(Key::Role).eq_ignore_ascii_case("developer");
    let role = move |id: &'static str, label: &'static str| {
        let pressed = move || (is_developer() == (id == "developer")).to_string();
        view! {
            <button type="button" aria-pressed=pressed on:click=move |_| table.set(Key::Role, id)>
                {label}
            </button>
        }
    };
    let developers = Memo::new(move |_| table.with(|it| it.game.idle().len()).unwrap_or(0));
    let developer = move |place: usize| {
        let number = (place + 1).to_string();
        view! {
            <option value=number.clone() prop:selected=move || table.text(Key::You) == number>
                {name(place, None)}
            </option>
        }
    };
    let state = move || match (table.setup.read().is_ok(), table.turn.get()) {
        (false, _) => ("failed", String::new()),
        (true, Some(turn)) => ("running", format!("Turn {turn}.")),
        (true, None) => ("done", "The whole race is shown. Play it to watch each move.".into()),
    };

    view! {
        <div class="card controls game">
            <div class="stack">
                <div class="chips" role="group" aria-label="Your role">
                    {role("designer", "I design the leaderboard")}
                    {role("developer", "I am a developer")}
                </div>
                <Show when=is_developer>
                    <label class="field">
                        "Your lab (A has the most capable model)"
                        <select on:change=move |event| {
                            table.set(Key::You, &event_target_value(&event))
                        }>{move || (0..developers.get()).map(developer).collect_view()}</select>
                    </label>
                    <Dial key=Key::Effort label="Your effort on gaming" most=|it| most_effort(&it.game) />
                </Show>
                <Dial key=Key::Tuning label="Tuning that every model gets" most=|it| most_tuning(&it.game) />
                <Show when=move || !is_developer()>
                    <Text key=Key::Rewards label="Reward for each place, from the first" />
                </Show>
                <details>
                    <summary>"The score curves and the cost of effort"</summary>
                    <div class="fields three">
                        <Text key=Key::Alpha label="Capabilities (alpha)" />
                        <Text key=Key::Beta label="Return on training (beta)" />
                        <Text key=Key::Range label="Floor and ceiling" />
                        <Text key=Key::Cost label="Cost of a unit of effort" />
                        <Text key=Key::Tuning label="Exact tuning" />
                        <Show when=is_developer>
                            <Text key=Key::Rewards label="Rewards" />
                        </Show>
                    </div>
                    <p class="fine-print">
                        "To fit the curves to real ones, "<a href=Page::Tune.href()>"tune the six live models"</a>
                        " and follow the link at the end."
                    </p>
                </details>
            </div>
            <div class="run-bar">
                <button
                    type="button"
                    class="run primary"
                    data-testid="run"
                    disabled=move || table.setup.read().is_err()
                    on:click=move |_| table.play()
                >
                    "Play the race"
                </button>
                <Show when=move || table.turn.read().is_some()>
                    <button type="button" data-testid="cancel" on:click=move |_| table.stop()>
                        "Skip to the end"
                    </button>
                </Show>
                <span class="run-status" data-testid="run-state" data-state=move || state().0>
                    {move || state().1}
                </span>
            </div>
        </div>
    }
}

#[component]
fn Dial(key: Key, label: &'static str, most: fn(&Setup) -> f64) -> impl IntoView {
    let table = expect_context::<Table>();
    let end = Memo::new(move |last: Option<&f64>| table.with(most).or(last.copied()).unwrap_or(100.0).ceil());
    view! {
        <label class="slider">
            <span>{label}</span>
            <input
                type="range"
                name=key.id()
                min="0"
                max=end
                prop:value=move || {
                    end.track();
                    table.text(key)
                }
                on:input=move |event| table.set(key, &event_target_value(&event))
            />
            <span aria-hidden="true">{move || table.text(key).chars().take(12).collect::<String>()}</span>
        </label>
    }
}

#[component]
fn Text(key: Key, label: &'static str) -> impl IntoView {
    let table = expect_context::<Table>();
    view! {
        <label class="field">
            {label}
            <input
                autocomplete="off"
                prop:value=move || table.text(key)
                on:change=move |event| table.set(key, &event_target_value(&event))
            />
        </label>
    }
}
