//! `#/class`: a teacher's page for a class's codes, and a student's for making one.

mod check;
mod invite;
mod student;
mod teacher;

use goodhart_classroom::class::{MOST_SEED, Query};
use goodhart_experiments::{Mode, Source, keys};
use leptos::prelude::*;

use self::student::Student;
use self::teacher::Teacher;
use crate::routes::Page;
use crate::ui::checkpoint::CheckpointLoader;
use crate::ui::experiment::TuneCredits;
use crate::ui::run::Runner;
use crate::ui::{Credits, Prose};

pub fn page(query: String) -> impl IntoView {
    let Query { join, codes, has_seed, settings } = Query::read(&query);
    let runner = Runner::provide(Page::Class, &settings);
    if runner.mode.is_pretrained() {
        CheckpointLoader::provide(runner);
    }
    let body = match join {
        Some(pin) => view! { <Student pin has_seed /> }.into_any(),
        None => view! { <Teacher codes /> }.into_any(),
    };
    view! {
        {body}
        <Prose path="prose/class.html">
            <ClassCredits />
        </Prose>
    }
}

/// With no server to count the students, each draws one of a million seeds.
fn draw_seed(runner: Runner) {
    runner.set(keys::SEED, &(1 + (js_sys::Math::random() * f64::from(MOST_SEED)) as u32).to_string());
}

#[component]
pub fn ClassCredits() -> impl IntoView {
    let runner = expect_context::<Runner>();
    if runner.mode == Mode::Tune {
        return view! { <TuneCredits /> }.into_any();
    }
    let credits = move || match runner.source() {
        Source::Published => {
            runner.settings.read().sets().into_iter().map(|set| view! { <Credits set /> }).collect_view().into_any()
        }
        _ => "Questions: generated here, from model-written templates.".into_any(),
    };
    view! {
        <p class="fine-print" data-testid="credits">
            {credits}
        </p>
    }
    .into_any()
}
