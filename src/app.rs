//! The frame around every page, and the switch between them.

use leptos::html::Main;
use leptos::prelude::*;

use crate::pages::{About, Home, Missing};
use crate::part::Part;
use crate::route::{Page, Route};
use crate::site;
use crate::theme::Theme;

#[component]
pub fn App() -> impl IntoView {
    let route = RwSignal::new(Route::current());
    let theme = Theme::provide();
    let main = NodeRef::<Main>::new();

    // Pages write their own address silently, so this fires only for the visitor's moves. Each one builds
    // the page afresh, which also ends any run that the old one had going.
    window_event_listener(leptos::ev::hashchange, move |_| {
        route.set(Route::current());
        main.get_untracked().and_then(|main| main.focus().ok());
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    Effect::new(move || {
        let headline = route.read().page.map_or("No such page", Page::question);
        document().set_title(&format!("{headline} · Goodhart"));
    });

    let page = move || {
        let Route { page, query } = route.get();
        untrack(|| {
            let Some(page) = page else { return view! { <Missing /> }.into_any() };
            let manifest = site::manifest();
            let path = match page {
                Page::Home => return view! { <Home query /> }.into_any(),
                Page::About => return view! { <About /> }.into_any(),
                Page::Cheat | Page::Probe => manifest.study_pages,
                Page::Rank | Page::Data => manifest.audit_pages,
                Page::Test => manifest.test_pages,
                Page::Tune | Page::Game => manifest.fix_pages,
                Page::Arena | Page::Predict | Page::Gap | Page::Ladder => manifest.stats_pages,
            };
            view! { <Part page path /> }.into_any()
        })
    };
    let links = Page::LISTED.map(|page| {
        let current = move || (route.read().page == Some(page)).then_some("page");
        view! {
            <a href=page.href() aria-current=current>
                {page.name()}
            </a>
        }
    });

    view! {
        <header class="masthead">
            <a class="wordmark" href=Page::Home.href()>
                <img src="icon.svg" alt="" width="28" height="28" />
                "Goodhart"
            </a>
            <nav aria-label="Pages">{links}</nav>
            <button
                class="theme"
                type="button"
                aria-label="Dark theme"
                title="Light or dark"
                aria-pressed=move || theme.is_dark().to_string()
                on:click=move |_| theme.toggle()
            />
        </header>
        <main node_ref=main tabindex="-1">
            {page}
        </main>
        <footer class="colophon">
            <p>
                "Everything is computed in your browser. There is no server, and nothing leaves it but the questions that you send to your own models."
            </p>
            <a href=Page::About.href()>"Methods, limits and credits"</a>
        </footer>
    }
}
