//! What an address with no page shows.

use leptos::prelude::*;

use crate::route::Page;

#[component]
pub fn Missing() -> impl IntoView {
    let pages = Page::listed().map(|page| {
        view! {
            <li>
                <a href=page.href()>{page.question()}</a>
            </li>
        }
    });
    view! {
        <article class="essay">
            <h1>"There is no such page"</h1>
            <p class="notice notice-error" role="alert" data-testid="error">
                "The link may be cut off or mistyped, or come from a newer version of Goodhart. These are the pages \
                 here:"
            </p>
            <ul>{pages.collect_view()}</ul>
        </article>
    }
}
