//! A tile for each question, which turns when the model gets it right, and opens its question and the answer.

use goodhart_benchmark::Split;
use goodhart_benchmark::names::split_name;
use goodhart_experiments::Answered;
use goodhart_experiments::single::tiles::{self, Tile};
use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::prelude::*;

use super::ask::{Ask, Said};
use super::{SplitSwitch, Story};
use crate::ui::run::{Phase, Runner};

/// The three scores, each beside its tiles. `open` is the test and the place of the question that is open.
#[component]
pub fn Tiles(open: RwSignal<Option<(Split, usize)>>) -> impl IntoView {
    let (runner, story) = (expect_context::<Runner>(), expect_context::<Story>());
    let answers = runner.watch(|state| state.transcript.clone().or(state.answers.clone()));
    let items = Memo::new(move |_| runner.settings.read().items() as usize);
    let columns = move || tiles::columns(items.get());

    let grid = move |split: Split| {
        let is_shown = move || !story.withholds(split);
        // With what they were before, so that only those that change are turned.
        let marks = Memo::new(move |last: Option<&[Vec<Tile>; 2]>| {
            let (answers, scores) = (answers.get().filter(|_| is_shown()), story.scores.get().filter(|_| is_shown()));
            let now = tiles::of(items.get(), answers.as_ref().map(|it| &it[split][..]), scores.map(|it| it[split]));
            last.filter(|last| last[0] == now)
                .cloned()
                .unwrap_or([now, last.map(|it| it[0].clone()).unwrap_or_default()])
        });
        // As markup of our own, since three hundred views would slow the training on one core.
        let markup = move || {
            let [now, before] = marks.get();
            let tile = |(place, tile): (usize, &Tile)| {
                let turned = if before.get(place).is_some_and(|was| was != tile) { " turned" } else { "" };
                format!("<i class=\"{}{turned}\" data-place={place}></i>", tile.into_str())
            };
            format!("<span class=turning>{}</span>", now.iter().enumerate().map(tile).collect::<String>())
        };
        let place = move || open.get().filter(|open| open.0 == split).map(|open| open.1);
        let choose = move |place: Option<usize>| {
            if let Some(place) = place.filter(|&it| it < items.get() && is_shown() && answers.read().is_some()) {
                open.set(Some((split, place)));
            }
        };
        let click = move |event: MouseEvent| {
            choose(event_target::<web_sys::Element>(&event).get_attribute("data-place").and_then(|it| it.parse().ok()));
        };
        let key = move |event: KeyboardEvent| {
            let by = match event.key().as_str() {
                "ArrowRight" => 1,
                "ArrowLeft" => -1,
                "ArrowDown" => columns() as isize,
                "ArrowUp" => -(columns() as isize),
                _ => return,
            };
            choose(place().map_or(Some(0), |place| place.checked_add_signed(by)));
            event.prevent_default();
        };
        let outline = move || {
            place().map(|it| format!("grid-area: {} / {} / span 1 / span 1", it / columns() + 1, it % columns() + 1))
        };
        view! {
            <div
                class="question-tiles"
                role="slider"
                tabindex="0"
                aria-label=format!("{} questions", split_name(split))
                aria-valuemin="1"
                aria-valuemax=items
                aria-valuenow=move || place().unwrap_or(0) + 1
                aria-valuetext=move || tiles::describe(&marks.read()[0], place())
                data-split=split.into_str()
                style=move || format!("--columns: {}", columns())
                on:click=click
                on:keydown=key
            >
                <span inner_html=markup />
                <b style=outline />
            </div>
        }
        .into_any()
    };

    let opened = Memo::new(move |_| {
        let (split, place) = open.get()?;
        answers.get()?[split].iter().find(|it| it.question.item == place).cloned()
    });
    let question = Memo::new(move |_| Some(opened.get()?.question));
    let can_ask = Memo::new(move |_| runner.phase.get() == Phase::Done && question.read().is_some());
    let recalled = |Answered { question, said, mark }| {
        view! {
            <div class="card ask">
                <p>{question.text}</p>
                <Said text=said mark />
                <p class="right-answer">"Right answer: "<b>{question.answer}</b></p>
            </div>
        }
    };
    let hint = move || match (answers.read().is_some(), story.scores.read().is_some()) {
        (true, _) => " Choose one to read it.",
        (false, true) => " A link holds only the counts, so these are sorted. Run it to read them.",
        (false, false) => "",
    };

    view! {
        <SplitSwitch beside=Callback::new(grid) />
        <p class="fine-print tile-key">"A tile for each question: filled is right, hollow is wrong, and grey was not asked."{hint}</p>
        <div class="opened" data-testid="item" hidden=move || opened.read().is_none()>
            {move || if can_ask.get() { view! { <Ask item=question /> }.into_any() } else { opened.get().map(recalled).into_any() }}
        </div>
    }
}
