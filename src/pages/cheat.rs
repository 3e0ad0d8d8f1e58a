//! `#/cheat`: the experiment with its controls and every answer.

use leptos::prelude::*;

use crate::components::{
    Baselines, Curves, Items, Leaderboard, Method, Notices, RunBar, SettingsForm, Share, Story, Verdict,
};
use crate::route::Page;
use crate::run::Runner;

#[component]
pub fn Cheat(query: String) -> impl IntoView {
    let runner = Runner::provide(Page::Cheat, &query);
    Story::provide(runner);
    runner.complete_address();

    view! {
        <div class="headline">
            <h1>{Page::Cheat.question()}</h1>
            <Verdict />
        </div>
        <div class="card controls">
            <SettingsForm />
            <RunBar />
        </div>
        <Notices />
        <div class="bench">
            <div class="stack">
                <Leaderboard />
                <Share />
            </div>
            <Curves />
        </div>
        <Baselines />
        <Items />
        <Method />
    }
}
