//! The pieces of `#/tune`. Only `parts/fix` links them.

mod deal;
mod findings;
mod live;
mod own;
mod recorded;

pub use findings::Taus;
use leptos::prelude::*;
pub use live::{Live, TuneCredits};
pub use own::Own;
pub use recorded::Recorded;

use crate::components::Tabs;
use crate::route::Page;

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
