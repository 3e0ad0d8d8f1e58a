//! The pages behind one of the three doors, each by the question that it answers.

use leptos::prelude::*;

use crate::routes::{Menu, Page};

#[component]
pub fn Behind(door: Page) -> impl IntoView {
    let card = |page: Page| {
        view! {
            <a class="card" href=page.href()>
                <h2>{page.question()}</h2>
                <p>{page.name()}</p>
            </a>
        }
    };
    view! { <div class="ways" data-testid="door">{Page::listed(Menu::In(door)).map(card).collect_view()}</div> }
}
