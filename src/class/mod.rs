//! The pieces of `#/class`. Only `parts/teach` links them.

mod check;
mod invite;
mod student;
mod teacher;

use goodhart_protocol::{Key, Mode, Source};
use goodhart_teach::class::MOST_SEED;
use leptos::prelude::*;
pub use student::Student;
pub use teacher::Teacher;

use crate::components::Credits;
use crate::run::Runner;
use crate::tune::TuneCredits;

/// With no server to count the students, each draws one of a million seeds.
fn deal(runner: Runner) {
    runner.set(Key::Seed, &(1 + (js_sys::Math::random() * f64::from(MOST_SEED)) as u32).to_string());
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
