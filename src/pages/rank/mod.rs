//! `#/rank`: the verdict on a leaderboard and its evidence, and then the rest of its audit, a view at a time.

mod crown;
mod entrants;
mod header;
mod listing;
mod score_table;
mod sections;
mod shake;
mod sharing;

use goodhart_plot::Panel;
use goodhart_ranking::Findings;
use goodhart_reports::rank::settings::View;
use goodhart_reports::rank::{Cast, summary};
use leptos::prelude::*;
use strum::IntoEnumIterator;

use self::crown::Crowning;
use self::header::{BoardPicker, Caveats, Headline};
use self::listing::Listing;
use self::sections::{Agreement, Rules, Sharper, Sureness, TradeOff};
use self::shake::Shaker;
use self::sharing::Sharing;
use crate::routes::Page;
use crate::ui::audit::{Auditor, Notices};
use crate::ui::{Panels, Prose};

const fn name(view: View) -> &'static str {
    match view {
        View::Evidence => "The evidence",
        View::Shake => "Change it yourself",
        View::Rules => "Other rules",
        View::Agreement => "Do tasks agree?",
        View::Crown => "Crown a model",
        View::Places => "Every place",
        View::Context => "Cost and time",
        View::Board => "The whole board",
    }
}

pub fn page(query: String) -> impl IntoView {
    let auditor = Auditor::provide(Page::Rank, &query);
    let audited = Memo::new(move |_| auditor.case.read().is_some());
    let has_tasks = Memo::new(move |_| auditor.with(|findings| findings.board.tasks().len() > 1));
    let panels =
        |make: fn(Findings, &Cast) -> Vec<Panel>| Memo::new(move |_| auditor.with(|it| make(it, &auditor.cast.read())));
    let (leading, context) = (panels(summary::leading), panels(summary::context));

    let has = move |view| match view {
        View::Evidence | View::Places | View::Board => true,
        View::Context => !context.read().is_empty(),
        View::Shake | View::Rules | View::Agreement | View::Crown => has_tasks.get() || !audited.get(),
    };
    let wanted = auditor.part(|it| it.view());
    let current = Memo::new(move |_| Some(wanted.get()).filter(|&view| has(view)).unwrap_or(View::Evidence));
    let tab = move |view: View| {
        view! {
            <button
                type="button"
                hidden=move || !has(view)
                aria-pressed=move || (current.get() == view).to_string()
                on:click=move |_| auditor.show(view)
            >
                {name(view)}
            </button>
        }
    };
    // The others stay in the page, so that a script finds every figure.
    let part = move |view: View, body: AnyView| view! { <div class="in-view" hidden=move || current.get() != view>{body}</div> };
    let of_tasks = move |body: fn() -> AnyView| view! { <Show when=move || has_tasks.get()>{body()}</Show> }.into_any();
    let once_audited =
        move |body: fn() -> AnyView| view! { <Show when=move || audited.get()>{body()}</Show> }.into_any();
    let is_picture = move || (audited.get() && !has_tasks.get()).then_some("picture");

    view! {
        <Headline />
        <BoardPicker />
        <Notices />
        <div class="chips views" role="group" aria-label="Views">
            {View::iter().map(tab).collect_view()}
        </div>
        <Shaker current />
        {part(View::Evidence, view! { <div data-testid=is_picture><Panels panels=leading /></div><Sharper /> }.into_any())}
        {part(View::Rules, of_tasks(|| view! { <Rules /> }.into_any()))}
        {part(View::Agreement, of_tasks(|| view! { <Agreement /><TradeOff /> }.into_any()))}
        {part(View::Crown, of_tasks(|| view! { <Crowning /> }.into_any()))}
        {part(View::Places, once_audited(|| view! { <Sureness /> }.into_any()))}
        {part(View::Context, view! { <Panels panels=context /> }.into_any())}
        {part(View::Board, once_audited(|| view! { <Listing /> }.into_any()))}
        <Caveats />
        <Sharing />
        <Prose path="prose/rank.html" />
    }
}
