//! Links to a page's experiments.

use goodhart_charts::study::describe;
use leptos::prelude::*;

use crate::route::Page;
use crate::run::Runner;

#[component]
pub fn Tabs(page: Page) -> impl IntoView {
    let current = expect_context::<Runner>().mode;
    let tab = |&mode| {
        view! {
            <li>
                <a href=Page::link_to(mode) aria-current=(mode == current).then_some("true")>
                    {describe(mode).0}
                </a>
            </li>
        }
    };
    view! {
        <ul class="tabs" aria-label="Experiments">
            {page.modes().iter().map(tab).collect_view()}
        </ul>
    }
}
