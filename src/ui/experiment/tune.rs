//! What the pages on train-before-test share: its two figures, and its credits.

use goodhart_benchmark::Task;
use goodhart_datasets::catalogue;
use goodhart_experiments::Source;
use goodhart_words::signed;
use leptos::prelude::*;

use crate::ui::run::Runner;
use crate::ui::{Credits, glossed};

/// The two figures that the page is about.
#[component]
pub fn Taus(taus: Signal<[Option<f64>; 2]>) -> impl IntoView {
    let tile = move |side: usize, id: &'static str, name: &'static str| {
        let tau = move || taus.get()[side];
        view! {
            <div class="card">
                <dt>{glossed(name)}</dt>
                <dd data-testid=id data-value=tau>
                    {move || tau().map_or("?".into(), |tau| signed(tau, 2))}
                </dd>
            </div>
        }
    };
    view! {
        <dl class="tiles">
            {tile(0, "tau-direct", "Agreement of two tasks (mean tau), tested directly")}
            {tile(1, "tau-tuned", "After every model got the same tuning")}
        </dl>
    }
}

#[component]
pub fn TuneCredits() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let credits = move || match runner.source() {
        Source::Published | Source::Own => Task::ALL
            .map(|task| {
                view! {
                    <Credits set=task.into() />
                    {catalogue::set(task).about}
                    <br />
                }
            })
            .into_any(),
        Source::Builtin => "Tasks: generated here, from model-written lists of words. ".into_any(),
    };
    view! {
        <p class="fine-print" data-testid="credits">
            {credits}
            "Models: distilled from sentence-transformers’ all-MiniLM-L6-v2 ("
            <a href="family/LICENSE.txt">"Apache-2.0"</a>
            ")."
        </p>
    }
}
