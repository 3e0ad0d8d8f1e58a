//! `#/learn` and `#/teach`. The third door takes files, and so is in `data`.

use leptos::prelude::*;

use crate::routes::Page;
use crate::ui::Behind;

pub fn learn(_: String) -> impl IntoView {
    door(
        Page::Learn,
        "Start with the story. Each of the others takes one of its questions further, with all the controls.",
    )
}

pub fn teach(_: String) -> impl IntoView {
    door(
        Page::Teach,
        "A browser and a projector. There are no accounts, and after one visit it all works without wifi.",
    )
}

fn door(door: Page, lede: &'static str) -> impl IntoView {
    view! {
        <div class="headline">
            <h1>{door.question()}</h1>
            <p class="lede prose">{lede}</p>
        </div>
        <Behind door />
    }
}
