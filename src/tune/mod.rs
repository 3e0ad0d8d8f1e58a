//! The pieces of `#/tune`. Only `parts/fix` links them.

mod deal;
mod findings;
mod live;
mod own;
mod recorded;

use goodhart_formats::link;
use leptos::prelude::*;
pub use live::Live;
pub use own::Own;
pub use recorded::Recorded;

use crate::components::Tabs;
use crate::route::Page;

/// Each `mode`, and its name.
const MODES: [(&str, &str); 3] =
    [("live", "Tune six models here"), ("recorded", "61 real models"), ("own", "Your own boards")];

/// The last value of a key in a query.
pub fn value(query: &str, key: &str) -> Option<String> {
    link::pairs(query).into_iter().rfind(|(name, _)| name == key).map(|(_, text)| text.trim().to_owned())
}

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
