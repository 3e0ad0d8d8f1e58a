//! `#/class`: a teacher's page for a class's codes, and a student's for making one.

use goodhart_teach::class::Query;
use leptos::prelude::*;

use crate::class::{Student, Teacher};
use crate::components::Prose;
use crate::route::Page;
use crate::run::Runner;
use crate::weights::Supply;

#[component]
pub fn Class(query: String) -> impl IntoView {
    let Query { join, codes, has_seed, settings } = Query::read(&query);
    let runner = Runner::provide(Page::Class, &settings);
    if runner.mode.is_pretrained() {
        Supply::provide(runner);
    }
    let body = match join {
        Some(pin) => view! { <Student pin has_seed /> }.into_any(),
        None => view! { <Teacher codes /> }.into_any(),
    };
    view! {
        {body}
        <Prose path="prose/class.html">
            <crate::class::ClassCredits />
        </Prose>
    }
}
