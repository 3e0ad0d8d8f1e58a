//! The game's controls: the visitor's role, the dial that goes with it, and the assumptions folded away.

use goodhart_link::Key;
use goodhart_reports::game::link::{self, Setup};
use goodhart_reports::game::{most_effort, most_tuning, name};
use leptos::prelude::*;

use super::GameState;
use crate::routes::Page;
use crate::ui::{RunButton, Slider, TextField, option};

#[component]
pub fn Controls() -> impl IntoView {
    let game = expect_context::<GameState>();
    let is_developer = move || game.text(link::ROLE).eq_ignore_ascii_case("developer");
    let role = move |id: &'static str, label: &'static str| {
        let pressed = move || (is_developer() == (id == "developer")).to_string();
        view! {
            <button type="button" aria-pressed=pressed on:click=move |_| game.set(link::ROLE, id)>
                {label}
            </button>
        }
    };
    let developers = Memo::new(move |_| game.with(|it| it.game.idle().len()).unwrap_or(0));
    let developer = move |place: usize| {
        let number = (place + 1).to_string();
        option(number.clone(), name(place, None), move || game.text(link::YOU) == number)
    };
    let state = move || match (game.setup.read().is_ok(), game.turn.get()) {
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
                            game.set(link::YOU, &event_target_value(&event))
                        }>{move || (0..developers.get()).map(developer).collect_view()}</select>
                    </label>
                    <Dial key=link::EFFORT label="Your effort on gaming" most=|it| most_effort(&it.game) />
                </Show>
                <Dial key=link::TUNING label="Tuning that every model gets" most=|it| most_tuning(&it.game) />
                <Show when=move || !is_developer()>
                    <Text key=link::REWARDS label="Reward for each place, from the first" />
                </Show>
                <details>
                    <summary>"The score curves and the cost of effort"</summary>
                    <div class="fields three">
                        <Text key=link::ALPHA label="Capabilities (alpha)" />
                        <Text key=link::BETA label="Return on training (beta)" />
                        <Text key=link::RANGE label="Floor and ceiling" />
                        <Text key=link::COST label="Cost of a unit of effort" />
                        <Text key=link::TUNING label="Exact tuning" />
                        <Show when=is_developer>
                            <Text key=link::REWARDS label="Rewards" />
                        </Show>
                    </div>
                    <p class="fine-print">
                        "To fit the curves to real ones, "<a href=Page::Tune.href()>"tune the six live models"</a>
                        " and follow the link at the end."
                    </p>
                </details>
            </div>
            <div class="run-bar">
                <RunButton label="Play the race" disabled=move || game.setup.read().is_err() press=move || game.play() />
                <Show when=move || game.turn.read().is_some()>
                    <button type="button" data-testid="cancel" on:click=move |_| game.stop()>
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
    let game = expect_context::<GameState>();
    let max = Memo::new(move |last: Option<&f64>| game.with(most).or(last.copied()).unwrap_or(100.0).ceil());
    let value = move || game.text(key).parse::<f64>().unwrap_or_default();
    let shown = move || game.text(key).chars().take(12).collect::<String>();
    view! { <Slider label name=key.id max value shown set=move |to| game.set(key, &to.to_string()) /> }
}

#[component]
fn Text(key: Key, label: &'static str) -> impl IntoView {
    let game = expect_context::<GameState>();
    view! { <TextField key=key.labelled(label) text=move || game.text(key) set=move |text: String| game.set(key, &text) /> }
}
