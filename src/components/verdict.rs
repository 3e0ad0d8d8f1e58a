//! The page's answer in one sentence, and how a reproduction went.

use goodhart_charts::verdict;
use goodhart_protocol::Comparison;
use leptos::prelude::*;

use super::Story;
use crate::run::{Phase, Runner};

#[component]
pub fn Verdict() -> impl IntoView {
    let (runner, story) = (expect_context::<Runner>(), expect_context::<Story>());
    let shared = runner.watch(|state| state.shared.clone().filter(|_| state.phase == Phase::Done));

    let sentence = move || match (runner.result.get(), story.column.get()) {
        (Some(result), column) => Some(verdict::after(&result, column.as_ref())),
        (None, column) => column.map(|column| verdict::before(&column, runner.settings.get().scenario)),
    };
    let reproduction = move || {
        let (shared, here) = shared.get().zip(runner.result.get())?;
        let comparison = Comparison::new(&shared, &here);
        Some(view! {
            <p
                class="notice"
                class:notice-good=comparison.identical
                data-testid="reproduction"
                data-value=comparison.identical.to_string()
            >
                {verdict::reproduction(&shared, &comparison)}
            </p>
        })
    };

    view! {
        <div class="answer" aria-live="polite">
            <p class="verdict" class:verdict-in=move || runner.result.read().is_some() data-testid="verdict">
                <Show when=move || runner.phase.get() == Phase::Shared>
                    <span class="tag">"Shared result"</span>
                    " "
                </Show>
                {sentence}
            </p>
            {reproduction}
        </div>
    }
}
