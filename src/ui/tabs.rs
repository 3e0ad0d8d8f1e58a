//! Links to the parts of a page.

use leptos::prelude::*;

/// Each is an address, a name, and whether it is the one in view.
#[component]
pub fn Tabs(tabs: Vec<(String, &'static str, bool)>) -> impl IntoView {
    let tab = |(href, name, current): (String, &'static str, bool)| {
        view! {
            <li>
                <a href=href aria-current=current.then_some("true")>
                    {name}
                </a>
            </li>
        }
    };
    view! {
        <ul class="tabs" aria-label="Experiments">
            {tabs.into_iter().map(tab).collect_view()}
        </ul>
    }
}
