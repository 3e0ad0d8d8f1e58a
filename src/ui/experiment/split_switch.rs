//! The cheater's three scores, each of which switches the leaderboard to its test.

use goodhart_benchmark::names::{interval, split_meaning, split_name};
use goodhart_benchmark::{Score, Split};
use goodhart_words::percent;
use leptos::prelude::*;

use crate::ui::experiment::Story;
use crate::ui::run::Runner;

/// `beside` draws what follows each score.
#[component]
pub fn SplitSwitch(#[prop(optional)] beside: Option<Callback<Split, AnyView>>) -> impl IntoView {
    let story = expect_context::<Story>();
    let button = move |split: Split| {
        view! {
            <button
                type="button"
                data-split=split.into_str()
                aria-pressed=move || (story.split.get() == split).to_string()
                disabled=move || story.withholds(split)
                on:click=move |_| story.split.set(split)
            >
                {tile(split, Signal::derive(move || story.scores.get().map(|scores| scores[split])))}
            </button>
            {beside.map(|beside| beside.run(split))}
        }
    };
    view! {
        <div class="splits" class:tiled=beside.is_some() role="group" aria-label="The cheater’s score on each test">
            {Split::ALL.map(button)}
        </div>
    }
}

/// One test's name and score. A test with no questions has no score.
pub fn tile(split: Split, score: Signal<Option<Score>>) -> impl IntoView {
    let (story, runner) = (use_context::<Story>(), expect_context::<Runner>());
    let is_withheld = move || story.is_some_and(|story| story.withholds(split));
    let marked = move || score.get().filter(|score| score.total > 0);
    let beneath = move || match (score.get(), marked()) {
        _ if is_withheld() => "comes next".into(),
        (_, Some(score)) => format!("95% interval {}", interval(score)),
        (Some(_), None) => "no question to ask".into(),
        (None, None) => "not tested yet".into(),
    };
    view! {
        <span class="split-name">{split_name(split)}</span>
        <span class="split-meaning">{split_meaning(split)}</span>
        <span
            class="split-score"
            data-testid=format!("score-{}", split.into_str())
            data-value=move || marked().filter(|_| !runner.is_recorded()).map(Score::value)
        >
            {move || marked().filter(|_| !is_withheld()).map_or("?".into(), |score| percent(score.value()))}
        </span>
        <span class="split-interval">{beneath}</span>
    }
}
