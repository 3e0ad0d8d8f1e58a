//! `#/tune`: give every model the same preparation, and see whether the benchmarks agree.

use leptos::prelude::*;

use crate::tune::{Live, Own, Recorded, value};

#[component]
pub fn Tune(query: String) -> impl IntoView {
    match value(&query, "mode").unwrap_or_default().to_lowercase().as_str() {
        "recorded" => view! { <Recorded /> }.into_any(),
        "own" => view! { <Own query /> }.into_any(),
        _ => view! { <Live query /> }.into_any(),
    }
}
