//! `#/` and `#/story/2`: the story's first two steps, which share one trained cheater.

use goodhart_benchmark::Split;
use goodhart_classroom::story::{KEPT, PLACE, kept, place};
use goodhart_experiments::Mode;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::{Guessing, NextStep, Opening, Steps};
use crate::routes::{self, Page};
use crate::ui::experiment::{Baselines, Caught, Leaderboard, Method, Notices, RunBar, RunVerdict, Share, Story};
use crate::ui::run::{Phase, Place, Runner};

const CHEAT: &str = "Let it see the test first. We hand a benchmark’s own questions and answers to a model that knows \
    nothing, not even English.";
const CAUGHT: &str = "The usual safeguard is to ask a paraphrase. A model that understood the question would not mind.";

pub fn home(query: String) -> impl IntoView {
    first_steps(Page::Home, query)
}

pub fn caught(query: String) -> impl IntoView {
    first_steps(Page::Caught, query)
}

fn first_steps(page: Page, query: String) -> impl IntoView {
    let runner = Runner::provide(page, &query);
    let story = Story::provide(runner);
    let page = Memo::new(move |_| runner.link.place.read().page);
    let is_first = move || page.get() == Page::Home;
    // Whoever is sent a result gets all of it.
    let is_shared = runner.phase.get_untracked() == Phase::Shared;
    story.exposed.set(is_shared);

    let turn = Callback::new(move |step: Page| {
        let is_here = matches!(step, Page::Home | Page::Caught);
        if is_here {
            runner.link.place.set(Place::on(step));
            runner.complete_address();
            routes::set_title(step.question());
            window().scroll_to_with_x_and_y(0.0, 0.0);
            document()
                .query_selector("h1")
                .ok()
                .flatten()
                .map(|it| it.unchecked_into::<web_sys::HtmlElement>().focus());
        }
        is_here
    });
    let is_trained = Signal::derive(move || runner.result.read().is_some());
    let is_caught = Signal::derive(move || is_trained.get() && story.exposed.get());
    let guesses = [(); 2].map(|()| RwSignal::new(None));
    let placed = Signal::derive(move || {
        let (result, column) = runner.result.get().zip(story.column.get())?;
        Some(place(column.rank_of(result.scores().seen.value()), column.entries().len() + 1))
    });
    let left = Signal::derive(move || kept(runner.result.get().filter(|_| story.exposed.get())?.scores()));
    let guessing = move || {
        let (guess, chosen, outcome) = if is_first() { (PLACE, guesses[0], placed) } else { (KEPT, guesses[1], left) };
        view! { <Guessing guess chosen outcome /> }
    };
    let expose = move |_| {
        story.exposed.set(true);
        story.split.set(Split::Paraphrased);
    };
    let done = Signal::derive(move || if is_first() { is_trained.get() } else { is_caught.get() });
    let full = Signal::derive(move || if is_first() { runner.link_in_full() } else { Page::link_to(Mode::Reword) });

    view! {
        <Steps page turn />
        <div class="hero">
            <div class="pitch">
                <Opening page lede=Signal::derive(move || if is_first() { CHEAT } else { CAUGHT }) />
                {guessing}
                <div hidden=move || !is_first() && is_trained.get() && !is_shared>
                    <RunBar />
                </div>
                <Show when=move || !is_first() && is_trained.get() && !is_shared>
                    <button
                        type="button"
                        class="run"
                        class:primary=move || !story.exposed.get()
                        data-testid="reword"
                        on:click=expose
                    >
                        "Reword the questions"
                    </button>
                </Show>
                <Notices />
                <RunVerdict />
            </div>
            <Leaderboard />
            <div class="stack">
                <NextStep page done full turn />
                <Share />
            </div>
        </div>
        <Show when=move || is_caught.get()>
            <Caught />
            <Baselines />
        </Show>
        <Method board=story.board />
    }
}
