//! The page's answer in one sentence, and how a reproduction went.

use goodhart_benchmark::Split;

use goodhart_experiments::common::reproduction::Comparison;
use goodhart_experiments::single::verdict;
use leptos::prelude::*;

use crate::ui::Sentence;
use crate::ui::experiment::Story;
use crate::ui::run::{Phase, Runner};

/// That of a single run.
#[component]
pub fn RunVerdict() -> impl IntoView {
    let (runner, story) = (expect_context::<Runner>(), expect_context::<Story>());
    let sentence = move || match (runner.result.get(), story.column.get()) {
        (Some(result), column) if story.withholds(Split::Paraphrased) => verdict::climb(&result, column.as_ref()),
        (Some(result), column) => verdict::after(&result, column.as_ref()),
        (None, Some(column)) => verdict::before(&column, runner.settings.get().scenario()),
        (None, None) => runner.mode.summary().into(),
    };
    view! { <Verdict sentence=Signal::derive(sentence) /> }
}

#[component]
pub fn Verdict(sentence: Signal<String>) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let shared = runner.watch(|state| state.shared.clone().filter(|_| state.phase == Phase::Done));
    let is_shared = runner.watch(|state| {
        matches!(state.phase, Phase::Shared | Phase::Failed(_))
            && state.shared.is_some()
            && state.shared == state.finding
    });
    let reproduction = move || {
        let (shared, here) = shared.get().zip(runner.finding.get())?;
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
            <Sentence
                text=move || sentence.get()
                is_final=move || runner.shown().is_some_and(|it| it.is_complete())
                tag=move || is_shared.get().then_some("Shared result").or(runner.is_recorded().then_some("Recorded run"))
            />
            {reproduction}
        </div>
    }
}
