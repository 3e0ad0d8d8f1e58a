//! The cheater's three scores, each of which switches the leaderboard to its test.

use goodhart_benchmark::Split;
use goodhart_charts::words::{interval, percent, split_meaning, split_name};
use leptos::prelude::*;

use super::Story;

#[component]
pub fn SplitSwitch() -> impl IntoView {
    let story = expect_context::<Story>();
    let button = move |split: Split| {
        let score = move || story.scores.get().map(|scores| scores[split]);
        view! {
            <button
                type="button"
                data-split=split.id()
                aria-pressed=move || (story.split.get() == split).to_string()
                on:click=move |_| story.split.set(split)
            >
                <span class="split-name">{split_name(split)}</span>
                <span class="split-meaning">{split_meaning(split)}</span>
                <span
                    class="split-score"
                    data-testid=format!("score-{}", split.id())
                    data-value=move || score().map(|score| score.value())
                >
                    {move || score().map_or("?".into(), |score| percent(score.value()))}
                </span>
                <span class="split-interval">
                    {move || {
                        score().map_or("not tested yet".into(), |score| format!("95% interval {}", interval(score)))
                    }}
                </span>
            </button>
        }
    };
    view! {
        <div class="splits" role="group" aria-label="The cheater’s score on each test">
            {Split::ALL.map(button)}
        </div>
    }
}
