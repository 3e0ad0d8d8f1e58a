//! `#/rank`: shake a leaderboard, and audit it.

use leptos::prelude::*;

use crate::components::Prose;
use crate::rank::{
    Agreement, BoardPicker, Caveats, Crowning, Headline, Listing, Notices, Rules, Shaker, Study, Sureness, TradeOff,
};
use crate::route::Page;

#[component]
pub fn Rank(query: String) -> impl IntoView {
    let study = Study::provide(Page::Rank, &query);
    let audited = Memo::new(move |_| study.case.read().is_some());
    view! {
        <Headline />
        <BoardPicker />
        <Notices />
        <Shaker />
        <Caveats />
        <Show when=move || audited.get()>
            <Rules />
            <Agreement />
            <Crowning />
            <Sureness />
            <TradeOff />
            <Listing />
        </Show>
        <Prose path="prose/rank.html" />
    }
}
