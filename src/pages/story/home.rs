//! `#/` and `#/story/2`: the story's first two steps, which share one trained cheater.

use goodhart_benchmark::Split;
use goodhart_classroom::story::{self, CHEATER, KEPT, PLACE, control, kept, place};
use goodhart_experiments::{Mode, keys};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::{Control, Guessing, NextStep, Opening, Steps};
use crate::routes::{self, Page, Route};
use crate::ui::experiment::{
    Baselines, Leaderboard, LeftOut, Method, Notices, RunBar, RunVerdict, Share, Story, Tiles,
};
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
    let runner = Runner::provide(page, &story::query(&[CHEATER], &query));
    let story = Story::provide(runner, Split::Seen);
    let page = Memo::new(move |_| runner.link.place.read().page);
    let is_first = move || page.get() == Page::Home;
    // Whoever is sent a result gets all of it. In a second tab, one's own is known as such only a moment later.
    let is_shared = Memo::new(move |was: Option<&bool>| match runner.phase.get() {
        Phase::Shared => true,
        Phase::Kept => false,
        _ => was == Some(&true),
    });
    story.exposed.set(is_shared.get_untracked());
    Effect::new(move || story.exposed.set(is_shared.get()));
    let open = RwSignal::new(None);

    let turn = Callback::new(move |step: Page| {
        let is_here = matches!(step, Page::Home | Page::Caught);
        if is_here && step != page.get_untracked() {
            // The step that is left stays behind the Back button.
            step.show_address(&Route::current().query, true);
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
        Some(place(column.rank_of(result.board_scores()?.seen.value()), column.entries().len() + 1))
    });
    let left = Signal::derive(move || kept(runner.result.get().filter(|_| story.exposed.get())?.scores()));
    let guessing = move || {
        let (guess, chosen, outcome) = if is_first() { (PLACE, guesses[0], placed) } else { (KEPT, guesses[1], left) };
        view! { <Guessing guess chosen outcome /> }
    };
    let expose = move |_| {
        story.exposed.set(true);
        story.split.set(Split::Paraphrased);
        open.update(|open| *open = open.or(Some((Split::Seen, 0))));
    };
    let done = Signal::derive(move || if is_first() { is_trained.get() } else { is_caught.get() });
    // The same cheater goes on.
    let carried = move || {
        let (settings, usual) = (runner.settings.get(), story::query(&[CHEATER], ""));
        let usual = goodhart_experiments::link::read(&usual, &[Mode::Single]).draft.form;
        let keys = [keys::SCENARIO, keys::SOURCE, keys::ITEMS, keys::SEED, keys::DEVICE, keys::BATCH];
        let changed = keys.into_iter().filter(|&key| settings.get(key) != usual.get(key));
        goodhart_link::query(changed.map(|key| (key.id, settings.get(key))))
    };
    let query = Signal::derive(move || {
        Some(carried()).filter(|it| !it.is_empty()).map(|it| format!("?{it}")).unwrap_or_default()
    });
    let full = Signal::derive(move || match is_first() {
        true => runner.link_in_full(),
        false => format!("{}&{}", Page::link_to(Mode::Reword), story::query(&[CHEATER], &carried())),
    });
    let can_expose = move || !is_first() && is_trained.get() && !is_shared.get();
    // After a reload the model is gone, and must be trained again before it can be asked.
    let is_gone = move || is_caught.get() && runner.phase.get() == Phase::Kept;

    view! {
        <Steps page turn />
        <div class="hero">
            <div class="pitch">
                <Opening page lede=Signal::derive(move || if is_first() { CHEAT } else { CAUGHT }) />
                {guessing}
                <div hidden=move || can_expose() && !is_gone()>
                    <RunBar />
                </div>
                <Show when=move || can_expose() && !is_gone()>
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
                <Control text=move || Some(control(&*runner.result.get()?, story.exposed.get())) />
            </div>
            <Leaderboard lines=7>
                <Tiles open />
            </Leaderboard>
            <div class="stack">
                <NextStep page done full query turn />
                <Show when=move || is_caught.get()>
                    <LeftOut />
                </Show>
                <Share />
            </div>
        </div>
        <Show when=move || is_caught.get()>

            <Baselines />
        </Show>
        <Method board=story.board />
    }
}
