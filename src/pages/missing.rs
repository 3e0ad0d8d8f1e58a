//! What an address with no page shows.

use leptos::prelude::*;

use crate::routes::{Menu, Page};
use crate::ui::Failure;

const MISSING: &str =
    "The link may be cut off or mistyped, or come from a newer version of Goodhart. Try one of these:";

pub fn page() -> impl IntoView {
    let pages = Page::listed(Menu::Door).map(|page| {
        view! {
            <li>
                <a href=page.href()>{page.question()}</a>
            </li>
        }
    });
    view! {
        <article class="essay">
            <h1>"There is no such page"</h1>
            <Failure message=Some(MISSING.to_owned()) />
            <ul>{pages.collect_view()}</ul>
        </article>
    }
}
