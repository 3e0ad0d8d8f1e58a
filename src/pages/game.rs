//! `#/game`: a playable model of when gaming a leaderboard pays.

use goodhart_charts::game::{self, TURNS};
use leptos::prelude::*;

use crate::components::{Charts, Failure, LinkBox, Prose, Warnings, glossed};
use crate::game::{Controls, Table};
use crate::route::Page;

#[component]
pub fn Game(query: String) -> impl IntoView {
    let (table, notes) = Table::provide(&query);
    let race = Memo::new(move |_| {
        let turn = table.turn.get().unwrap_or(TURNS);
        let charts = table.with(|it| {
            let payoffs = it.player.map(|(you, _)| game::payoffs(&it.game, you));
            [game::race(&it.game, it.player, turn), game::board(&it.game, it.player, turn)]
                .into_iter()
                .chain(payoffs)
                .collect()
        });
        charts.unwrap_or_default()
    });
    let design = Memo::new(move |_| {
        let charts = table.with(|it| {
            [game::long_runs(&it.game), [game::equilibria(&it.game), game::score_curves(&it.game, it.player)]].concat()
        });
        charts.unwrap_or_default()
    });
    let verdict =
        move || table.with(|it| game::verdict(&it.game, it.player)).unwrap_or("A setting needs mending first.".into());

    view! {
        <div class="headline">
            <h1>{Page::Game.question()}</h1>
            <p class="verdict verdict-in" data-testid="verdict" aria-live="polite">
                <span class="tag">"Simulation"</span>
                " "
                {move || glossed(&verdict())}
            </p>
        </div>
        <Controls />
        <Failure message=Signal::derive(move || table.setup.get().err())>
            <button type="button" on:click=move |_| table.reset()>
                "Go back to the example"
            </button>
        </Failure>
        <Warnings warnings=notes />
        <div class="race">
            <Charts charts=race />
        </div>
        <LinkBox address=Signal::derive(move || table.address()) label="Send this game to a friend" />
        <section class="section">
            <h2>"How much common tuning does it take?"</h2>
            <p class="prose">
                "This playable model is ours. It is built on the assumptions of Chen, Zhang and Hardt’s “Leaderboard \
                 Incentives”, and none of its numbers are theirs."
            </p>
            <Charts charts=design />
        </section>
        <Prose path="prose/game.html" />
    }
}
