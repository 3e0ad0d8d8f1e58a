//! `#/ladder`: a private test set leaks through the scores that it reports.

use goodhart_experiments::Mode;
use goodhart_link::Form;
use goodhart_plot::{Account, Moves};
use goodhart_reports::ladder;
use goodhart_reports::stats::link::{self, LADDER};
use goodhart_reports::stats::{About, Found};
use leptos::prelude::*;

use crate::routes::Page;
use crate::ui::stats::{Frame, Inquiry, NumberField};

fn tell(found: &Found, _: &About, _: &Form) -> Option<Account> {
    if let Found::Ladder(attack, gains) = found { Some(ladder::account(attack, gains)) } else { None }
}

fn moves(found: &Found, _: &Form) -> Option<Moves> {
    if let Found::Ladder(attack, gains) = found { Some(ladder::moves(attack, gains)) } else { None }
}

pub fn page(query: String) -> impl IntoView {
    let inquiry = Inquiry::provide(Page::Ladder, (LADDER, &query), |_| None, link::ladder);
    let action = Some((Signal::stored("Attack again"), Callback::new(move |()| inquiry.advance(link::SEED))));
    let more = || {
        view! {
            <p class="prose">
                "So a private test needs a limit on what it tells. "
                <a href=Page::link_to(Mode::Defences)>"See the other defences."</a>
            </p>
        }
    };
    view! {
        <Frame tell moves prose="prose/ladder.html" action more>
            <NumberField key=link::PRIVATE />
            <NumberField key=link::SUBMISSIONS />
            <NumberField key=link::STEP />
        </Frame>
    }
}
