//! `#/ladder`: a private test set leaks through the scores that it reports.

use goodhart_charts::{Account, ladder};
use goodhart_formats::link::form::Form;
use goodhart_formats::link::stats::{self, LADDER};
use goodhart_protocol::Mode;
use goodhart_protocol::stats::{About, Found};
use leptos::prelude::*;

use crate::route::Page;
use crate::stats::{Frame, Inquiry, NumberField};

fn tell(found: &Found, _: &About, _: &Form) -> Option<Account> {
    if let Found::Ladder(attack, gains) = found { Some(ladder::account(attack, gains)) } else { None }
}

#[component]
pub fn Ladder(query: String) -> impl IntoView {
    let inquiry = Inquiry::provide(Page::Ladder, (LADDER, &query), |_| None, stats::ladder);
    let action = Some((Signal::stored("Attack again"), Callback::new(move |()| inquiry.advance("seed"))));
    let more = || {
        view! {
            <p class="prose">
                "So a private test needs a limit on what it tells. "
                <a href=Page::link_to(Mode::Defences)>"See the other defences."</a>
            </p>
        }
    };
    view! {
        <Frame tell prose="prose/ladder.html" action more>
            <NumberField key="items" label="Private items" />
            <NumberField key="submissions" label="Submissions" />
            <NumberField key="step" label="The Ladder’s step" />
        </Frame>
    }
}
