//! How a page’s figures are computed, and whose data they rest on.

use goodhart_datasets::Published;
use goodhart_datasets::catalogue::{self, Credit};
use leptos::prelude::*;

use super::{LoadError, Loading};

/// Folds its children away under the heading that every page uses.
#[component]
pub fn MethodFrame(children: Children) -> impl IntoView {
    view! {
        <details>
            <summary>
                <h2>"How this is computed"</h2>
            </summary>
            {children()}
        </details>
    }
}

/// The method of a page that has it as a file of its own. Any children follow it, in view.
#[component]
pub fn Prose(path: &'static str, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let prose = Loading::new(path.into(), Ok);
    view! {
        <section class="section method">
            <MethodFrame>
                <div class="prose account" inner_html=move || prose.value().map(|html| html.to_string()) />
            </MethodFrame>
            <LoadError file=prose name="The account of the method" />
            {children.map(|children| children())}
        </section>
    }
}

pub fn credit(Credit { work, url, licence }: Credit) -> impl IntoView {
    view! {
        <a href=url rel="noreferrer">
            {work}
        </a>
        " ("
        {licence}
        "). "
    }
}

/// The credit for a published set's items and rewordings.
#[component]
pub fn Credits(set: Published) -> impl IntoView {
    let (name, set) = (set.name(), catalogue::set(set));
    view! {
        {name}
        ": "
        {credit(set.items)}
        {set.rewordings.map(|rewordings| ("Rewordings: ", credit(rewordings)))}
    }
}
