//! The foot of every page, with the ways to take its view into a lesson or another page.

use leptos::ev::Event;
use leptos::prelude::*;

use crate::routes::{self, Page, Route};

#[component]
pub fn Colophon(route: RwSignal<Route>, is_embedded: bool) -> impl IntoView {
    // Pages rewrite the address silently, so it is read only when it is needed.
    let view = || window().location().hash().ok().filter(|hash| hash.len() > 1).unwrap_or(Page::Home.href().into());
    if is_embedded {
        let whole = move || routes::site_address() + &view();
        let renew = move |event: Event| drop(event_target::<web_sys::Element>(&event).set_attribute("href", &whole()));
        return view! {
            <div class="colophon">
                <a href=whole() on:pointerenter=move |event| renew(event.into()) on:focus=move |event| renew(event.into())>
                    "Open this in Goodhart"
                </a>
            </div>
        }
        .into_any();
    }
    let take_to = move |page: Page, label: &'static str| {
        let go = move |_| page.open(&format!("view={}", js_sys::encode_uri_component(&view())));
        let is_useless =
            move || route.read().page.is_none_or(|here| [page, Page::Lessons, Page::Embed].contains(&here));
        let is_nested = move || page == Page::Lessons && route.read().page == Some(Page::Lesson);
        view! {
            <button type="button" class="plain" hidden=move || is_useless() || is_nested() on:click=go>
                {label}
            </button>
        }
    };
    view! {
        <footer class="colophon">
            <p>
                "Everything is computed in your browser. There is no server, and nothing leaves it but the questions that you send to your own models."
            </p>
            <div class="actions">
                <a href=Page::About.href()>"Methods, limits and credits"</a>
                {take_to(Page::Lessons, "Add this view to a lesson")}
                {take_to(Page::Embed, "Embed this view")}
            </div>
        </footer>
    }
    .into_any()
}
