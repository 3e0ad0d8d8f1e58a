//! The name, the pages grouped by what people come for, and the theme.

use leptos::html::Main;
use leptos::prelude::*;

use crate::platform::theme::Theme;
use crate::routes::{Menu, Page, Route};

#[component]
pub fn Masthead(route: RwSignal<Route>, main: NodeRef<Main>) -> impl IntoView {
    let theme = expect_context::<Theme>();
    // Only a narrow screen folds the pages away.
    let open = RwSignal::new(false);
    let link = move |&page: &Page| {
        let current = move || {
            route.read().page.is_some_and(|here| here == page || here.menu() == Menu::Under(page)).then_some("page")
        };
        view! {
            <a href=page.href() title=page.question() aria-current=current on:click=move |_| open.set(false)>
                {page.name()}
            </a>
        }
    };
    let listed: Vec<_> = Page::listed().collect();
    let groups = listed.chunk_by(|a, b| a.menu() == b.menu()).map(|pages| {
        let name = if let Menu::In(name) = pages[0].menu() { name } else { "" };
        view! {
            <div role="group" aria-label=name>
                {pages.iter().map(link).collect_view()}
            </div>
        }
    });
    view! {
        <header class="masthead">
            <button type="button" class="skip" on:click=move |_| drop(main.get_untracked().map(|main| main.focus()))>
                "Skip to the page"
            </button>
            <a class="wordmark" href=Page::Home.href()>
                <img src="icon.svg" alt="" width="28" height="28" />
                "Goodhart"
            </a>
            <button
                type="button"
                class="menu"
                aria-expanded=move || open.get().to_string()
                on:click=move |_| open.update(|open| *open = !*open)
            >
                "Pages"
            </button>
            <nav aria-label="Pages">{groups.collect_view()}</nav>
            <button
                class="theme"
                type="button"
                aria-label="Dark theme"
                title="Light or dark"
                aria-pressed=move || theme.is_dark().to_string()
                on:click=move |_| theme.toggle()
            />
        </header>
    }
}
