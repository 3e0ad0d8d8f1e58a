//! `#/game`: a playable model of when gaming a leaderboard pays.

mod controls;
mod state;

use goodhart_reports::game;
use leptos::prelude::*;

use self::controls::Controls;
use self::state::GameState;
use crate::routes::Page;
use crate::ui::{Charts, Failure, LinkBox, Narration, Prose, Sentence, Warnings};

pub fn page(query: String) -> impl IntoView {
    let (state, notes) = GameState::provide(&query);
    let race = Memo::new(move |_| {
        let turn = state.turn.get();
        let charts = state.with(|it| {
            let payoffs = it.player.map(|(you, _)| game::payoffs(&it.game, you));
            // Before the first move there is no race to draw.
            let race = (turn > 0).then(|| game::race(&it.game, it.player, turn));
            [game::board(&it.game, it.player, turn)].into_iter().chain(race).chain(payoffs).collect()
        });
        charts.unwrap_or_default()
    });
    let design = Memo::new(move |_| {
        let charts = state.with(|it| {
            [game::long_runs(&it.game), [game::equilibria(&it.game), game::score_curves(&it.game, it.player)]].concat()
        });
        charts.unwrap_or_default()
    });
    let verdict =
        move || state.with(|it| game::verdict(&it.game, it.player)).unwrap_or("A setting needs mending first.".into());

    view! {
        <div class="headline">
            <h1>{Page::Game.question()}</h1>
            <p class="lede" data-testid="situation">{move || state.with(|it| game::situation(&it.game))}</p>
            <Narration
                label=move || format!("Turn {}", state.turn.get())
                text=move || state.with(|it| game::narrate(&it.game, it.player, state.turn.get())).unwrap_or_default()
            />
        </div>
        <Controls />
        <Failure message=Signal::derive(move || state.setup.get().err())>
            <button type="button" on:click=move |_| state.reset()>
                "Go back to the example"
            </button>
        </Failure>
        <Warnings warnings=notes />
        <Charts charts=race main=true />
        <div class="headline">
            <Sentence text=verdict is_final=|| true tag="Simulation" />
        </div>
        <LinkBox address=Signal::derive(move || state.address()) label="Send this game to a friend" />
        <section class="section">
            <h2>"How much common practice does it take?"</h2>
            <p class="prose">
                "This playable model is ours. It is built on the assumptions of Chen, Zhang and Hardt’s “Leaderboard \
                 Incentives”, and none of its numbers are theirs."
            </p>
            <Charts charts=design />
        </section>
        <Prose path="prose/game.html" />
    }
}
