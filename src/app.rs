//! The frame around every page, and the switch between them.

use leptos::html::Main;
use leptos::prelude::*;

use crate::frame::{self, Colophon, Masthead, Update};
use crate::pages::{About, Home, Missing};
use crate::part::Part;
use crate::route::{self, Page, Route};
use crate::site;
use crate::theme::Theme;

#[component]
pub fn App() -> impl IntoView {
    let route = RwSignal::new(Route::current());
    let main = NodeRef::<Main>::new();
    Theme::provide();
    let is_embedded = route::embedding().inspect(frame::embed).is_some();

    // Pages write their own address silently, so this fires only for the visitor's moves. Each one builds
    // the page afresh, which also ends any run that the old one had going.
    window_event_listener(leptos::ev::hashchange, move |_| {
        route.set(Route::current());
        main.get_untracked().and_then(|main| main.focus().ok());
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });

    let page = move || {
        let Route { page, query } = route.get();
        route::set_title(page.map_or("No such page", Page::question));
        untrack(|| {
            let Some(page) = page else { return view! { <Missing /> }.into_any() };
            let manifest = site::manifest();
            let path = match page {
                Page::Home | Page::Caught => return view! { <Home page query /> }.into_any(),
                Page::About => return view! { <About /> }.into_any(),
                Page::Beat | Page::Shake | Page::Fix => manifest.story_pages,
                Page::Cheat | Page::Probe => manifest.study_pages,
                Page::Rank | Page::Data => manifest.audit_pages,
                Page::Test => manifest.test_pages,
                Page::Tune | Page::Game => manifest.fix_pages,
                Page::Arena | Page::Predict | Page::Gap | Page::Ladder | Page::Bench => manifest.stats_pages,
                Page::Lessons | Page::Lesson | Page::Embed | Page::Class => manifest.teach_pages,
            };
            view! { <Part page path /> }.into_any()
        })
    };

    view! {
        {(!is_embedded).then(|| view! { <Masthead route main /> })}
        <main node_ref=main tabindex="-1" aria-label=is_embedded.then_some("A view of Goodhart")>
            {(!is_embedded).then(|| view! { <Update /> })}
            {page}
        </main>
        <Colophon route is_embedded />
    }
}
