//! The name, the three doors, and the theme.

use leptos::html::Main;
use leptos::prelude::*;

use crate::platform::theme::Theme;
use crate::routes::{Menu, Page, Route};

#[component]
pub fn Masthead(route: RwSignal<Route>, main: NodeRef<Main>) -> impl IntoView {
    let theme = expect_context::<Theme>();
    let link = move |door: Page| {
        let current = move || {
            let here = route.read().page.filter(|here| here.door() == door)?;
            Some(if here == door { "page" } else { "true" })
        };
        view! { <a href=door.href() title=door.question() aria-current=current>{door.name()}</a> }
    };

    view! {
        <header class="masthead">
            <button type="button" class="skip" on:click=move |_| drop(main.get_untracked().map(|main| main.focus()))>
                "Skip to the page"
            </button>
            <a class="wordmark" href=Page::Home.href()>
                <img src="icon.svg" alt="" width="28" height="28" />
                "Goodhart"
            </a>
            <nav aria-label="Pages">{Page::listed(Menu::Door).map(link).collect_view()}</nav>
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
