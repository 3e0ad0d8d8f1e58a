//! `#/`: the whole story behind one button.

use leptos::prelude::*;

use crate::components::{Baselines, Caught, Curves, Leaderboard, Method, Notices, RunBar, Share, Story, Verdict};
use crate::route::Page;
use crate::run::Runner;

const STEPS: [(&str, &str); 3] = [
    (
        "Leak the test",
        "A public benchmark comes with its answers. We hand some of its questions to a model that knows nothing, not \
         even English.",
    ),
    (
        "Top the board",
        "It memorises them in seconds. Asked those very questions, it is scored beside the best models in the world.",
    ),
    (
        "Get caught",
        "Then we ask the same things in other words, and ask new things. A model that understood would not mind.",
    ),
];

#[component]
pub fn Home(query: String) -> impl IntoView {
    let runner = Runner::provide(Page::Home, &query);
    Story::provide(runner);

    let steps = || {
        let step = |(title, text)| {
            view! {
                <li>
                    <h2>{title}</h2>
                    <p>{text}</p>
                </li>
            }
        };
        view! { <ol class="section steps">{STEPS.map(step)}</ol> }
    };
    let onward = [
        (Page::Cheat, "Choose the benchmark and how much of it leaks, and read every answer the model gave."),
        (Page::Rank, "No cheating needed: a little label noise, or a few weak entrants, reorders real leaderboards."),
        (Page::Data, "Drop in your own result files, see how they were read, and get the same audit."),
        (Page::About, "The law behind the name, the methods, their limits, and the people whose data this is."),
    ];
    let onward = onward.map(|(page, text)| {
        view! {
            <a class="card" href=page.href()>
                <h3>{page.question()}</h3>
                <p>{text}</p>
            </a>
        }
    });

    view! {
        <div class="hero">
            <div class="pitch">
                <h1>{Page::Home.question()}</h1>
                <p class="lede">
                    "Let it see the test first. Train one on a benchmark’s own questions, watch it climb, and then catch it cheating."
                </p>
                <RunBar />
                <Notices />
                <Verdict />
            </div>
            <Leaderboard />
            <Share />
        </div>
        <Caught />
        <Show when=move || runner.is_running() || runner.result.read().is_some() fallback=steps>
            <section class="section">
                <h2>"How it learnt"</h2>
                <Curves />
            </section>
        </Show>
        <Baselines />
        <section class="section">
            <h2>"Go further"</h2>
            <div class="onward">{onward}</div>
        </section>
        <Method />
    }
}
