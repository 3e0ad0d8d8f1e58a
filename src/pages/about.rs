//! `#/about`: methods, limits and credits. The prose is a file of its own, loaded with this page.

use goodhart_benchmark::filter;
use goodhart_datasets::Published;
use leptos::prelude::*;

use crate::routes::Page;
use crate::ui::{Credits, LoadError, Loading};

pub fn page(_: String) -> impl IntoView {
    let prose = Loading::new("prose/about.html".into(), Ok);
    let credits = Published::all().map(|set| {
        view! {
            <li>
                <Credits set />
            </li>
        }
    });

    view! {
        <article class="essay">
            <h1>{Page::About.question()}</h1>
            <LoadError file=prose name="The text of this page" />
            <div inner_html=move || prose.value().map(|html| html.to_string()) />
            <h2>"The published sets"</h2>
            <ul>{credits.collect_view()}</ul>
            <p>"They are filtered before use, since a class may see them. "{filter::STATEMENT}</p>
        </article>
    }
}
