//! The game's controls: the visitor's role, the dial that goes with it, and the assumptions folded away.

use goodhart_link::Key;
use goodhart_reports::game::link::{self, Setup};
use goodhart_reports::game::{TURNS, most_effort, most_tuning, name};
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
    let state = move || match (game.setup.read().is_ok(), game.is_playing.get()) {
        (false, _) => ("failed", ""),
        (true, true) => ("running", "Playing…"),
        (true, false) => ("done", ""),
    };
    let label = move || if game.next_move().is_none() && game.turn.get() > 0 { "From the start" } else { "Next move" };
    let play = move |_| {
        if game.is_playing.get_untracked() {
            game.stop();
            game.turn.set(TURNS);
        } else {
            game.play();
        }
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
                    <Dial key=link::EFFORT label="The practice that you buy" most=|it| most_effort(&it.game) />
                </Show>
                <Dial key=link::TUNING label="Practice that every model gets first" most=|it| most_tuning(&it.game) />

                <details>
                    <summary>"The prizes, the score curves and the cost of practice"</summary>
                    <div class="fields three">
                        <Text key=link::ALPHA label="Capabilities (alpha)" />
                        <Text key=link::BETA label="Return on training (beta)" />
                        <Text key=link::RANGE label="Floor and ceiling" />
                        <Text key=link::COST label="Cost of a unit of practice" />
                        <Text key=link::TUNING label="Common practice, exactly" />
                        <Text key=link::REWARDS label="Prize for each place" />
                    </div>
                    <p class="fine-print">
                        "To fit the curves to real ones, "<a href=Page::Tune.href()>"tune the six live models"</a>
                        " and follow the link at the end."
                    </p>
                </details>
            </div>
            <div class="run-bar">
                <RunButton label repeats=true disabled=move || game.setup.read().is_err() press=move || game.step() />
                <button type="button" disabled=move || game.setup.read().is_err() on:click=play>
                    {move || if game.is_playing.get() { "Skip to the end" } else { "Play the whole race" }}
                </button>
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
