//! `#/cheat` and `#/probe`: a choice of experiments, each with its controls and its findings.

mod compare;
mod detector;
mod findings;
mod form;
mod marking;
mod paraphraser;
mod presets;
mod scenario;
mod views;

use goodhart_experiments::Mode;
use leptos::prelude::*;

use crate::routes::Page;
use crate::ui::experiment::open_on_recorded;
use crate::ui::run::Runner;

pub fn cheat(query: String) -> impl IntoView {
    page(Page::Cheat, &query)
}

pub fn probe(query: String) -> impl IntoView {
    page(Page::Probe, &query)
}

fn page(page: Page, query: &str) -> AnyView {
    let runner = Runner::provide(page, query);
    runner.complete_address();
    open_on_recorded(runner);
    match runner.mode {
        Mode::Single => views::single(runner).into_any(),
        Mode::Reword => views::reword().into_any(),
        Mode::Pretrained | Mode::Language => views::pretrained(runner).into_any(),
        Mode::Paraphrasers => views::paraphrasers().into_any(),
        Mode::Defences => views::defences().into_any(),
        Mode::Detector => detector::view().into_any(),
        // A study needs a view of its own only for what its report does not hold.
        _ => view! { <findings::Study /> }.into_any(),
    }
}
