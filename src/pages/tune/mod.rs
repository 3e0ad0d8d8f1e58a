//! `#/tune`: give every model the same preparation, and see whether the benchmarks agree.

mod findings;
mod live;
mod own;
mod preparation;
mod recorded;

use goodhart_link::{Form, Key};
use goodhart_words::quote;
use leptos::prelude::*;

use self::live::Live;
use self::own::Own;
use self::recorded::Recorded;
use crate::routes::Page;
use crate::ui::Tabs;

const MODE: Key = Key::text("mode");

pub fn page(query: String) -> impl IntoView {
    let form = Form::read(&[MODE], &query).0;
    match form.given(MODE).unwrap_or("live").to_lowercase().as_str() {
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

/// Each `mode`, and its name.
const MODES: [(&str, &str); 3] =
    [("live", "Tune six models here"), ("recorded", "61 real models"), ("own", "Your own boards")];

#[component]
fn Headline(mode: &'static str, children: Children) -> impl IntoView {
    let tabs = MODES.map(|(id, name)| (format!("{}?mode={id}", Page::Tune.href()), name, id == mode)).into();
    view! {
        <div class="headline">
            <h1>{Page::Tune.question()}</h1>
            <Tabs tabs />
            {children()}
        </div>
    }
}
