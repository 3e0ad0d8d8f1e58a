//! `#/tune`: give every model the same preparation, and see whether the benchmarks agree.

use goodhart_protocol::quote;
use leptos::prelude::*;

use crate::route::value;
use crate::tune::{Live, Own, Recorded};

#[component]
pub fn Tune(query: String) -> impl IntoView {
    match value(&query, "mode").unwrap_or("live".into()).to_lowercase().as_str() {
        "recorded" => view! { <Recorded /> }.into_any(),
        "own" => view! { <Own query /> }.into_any(),
        mode => {
            let wrong = (mode != "live").then(|| {
                format!(
                    "The setting “mode” must be live or recorded or own, but it is {}. This is the first.",
                    quote(mode)
                )
            });
            let query = if wrong.is_some() { query + "&mode=live" } else { query };
            view! { <Live query wrong /> }.into_any()
        }
    }
}
