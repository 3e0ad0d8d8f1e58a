//! `#/`: the whole story behind one button.

use goodhart_protocol::Mode;
use leptos::prelude::*;

use crate::components::{Baselines, Caught, Curves, Leaderboard, Method, Notices, RunBar, RunVerdict, Share, Story};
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
    let story = Story::provide(runner);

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
        (Page::Cheat, "Choose the benchmark and how much of it leaks, and see whether anything carries over."),
        (Page::Probe, "Catch the cheater, watch it learn to beat the catch, and try the defences that hold."),
        (Page::Rank, "No cheating needed: a little label noise, or a few weak entrants, reorders real leaderboards."),
        (
            Page::Arena,
            "Ratings from votes have their own weak spots: a handful of votes, long answers, lucky variants.",
        ),
        (Page::Predict, "Clever shortcuts work on familiar models, and fail on the better ones that you care about."),
        (Page::Tune, "The mend: tune every model alike before testing, and watch the rankings line up."),
        (Page::Game, "Play a developer or the designer, and find the point at which the arms race stops."),
        (Page::Test, "Keep your own questions, reword them, and put them to your own models, with error bars."),
        (Page::Data, "Drop in your own result files, see how they were read, and get the same audit."),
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
                <RunVerdict />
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
        <Show when=move || runner.result.read().is_some()>
            <section class="section finale" data-testid="finale">
                <h2>"That was one benchmark. HELM Lite has ten."</h2>
                <p class="prose">
                    "Give the same tiny model a sample of all ten tests, and enter it on the whole leaderboard."
                </p>
                <a class="button primary" href=Page::link_to(Mode::AllTen)>
                    "Train on all ten"
                </a>
            </section>
        </Show>
        <section class="section">
            <h2>"Go further"</h2>
            <div class="onward">{onward}</div>
        </section>
        <Method board=story.board />
    }
}
