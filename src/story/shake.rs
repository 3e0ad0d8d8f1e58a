//! Step 4: the least change that takes first place on a real leaderboard.

use goodhart_charts::rank::shake;
use goodhart_protocol::rank::Shake as Kind;
use goodhart_ranking::noise::Noise;
use goodhart_teach::story::{ENTRANTS, NOISE, entrants, noise};
use leptos::prelude::*;

use super::{Guessing, Onward, Opening, Trail};
use crate::components::{Prose, glossed};
use crate::rank::{Notices, RunBar, Shaken, Study};
use crate::route::Page;

const AWAITED: &str = "Here are the real leaders.";
const WEAK: &str = "Here are the real leaders, ranked by win rate. We change nobody’s score: we only let some weaker \
    models enter, which cannot win themselves.";
const NOISY: &str = "Here are the real leaders, ranked by mean score. Every answer key has mistakes, so we add a few: \
    label noise, the same for every model.";

#[component]
pub fn Shake(query: String) -> impl IntoView {
    let page = Page::Shake;
    let study = Study::provide(page, &query);
    let is_changed = study.part(|it| it.noise.most() > 0 || !it.added.is_empty());
    // Putting the board back does not take back what has been seen.
    let is_shown = Memo::new(move |was: Option<&bool>| is_changed.get() || was == Some(&true));
    // It depends on the board, so nothing is asked until that has come.
    let kind = Memo::new(move |_| study.case.read().is_some().then(|| study.shake.get()));
    let least = Memo::new(move |_| {
        let audit = &study.case.get()?.audit;
        Some(match kind.get()? {
            Kind::Weak => entrants(audit.weak.least.clone().ok()??.change.len()),
            Kind::Noise => noise(Noise::share(audit.noise.least.clone().ok()??.change.most())),
        })
    });
    // A board that cannot be shaken has its answer at once.
    let done = Signal::derive(move || study.case.read().is_some() && (is_shown.get() || least.read().is_none()));
    let outcome = Signal::derive(move || least.get().filter(|_| is_shown.get()));
    let guessing = move || {
        let guess = if kind.get()? == Kind::Weak { ENTRANTS } else { NOISE };
        Some(view! { <Guessing guess chosen=RwSignal::new(None) outcome /> })
    };
    let lede = Signal::derive(move || kind.get().map_or(AWAITED, |kind| if kind == Kind::Weak { WEAK } else { NOISY }));
    let about = move || Some(study.case.get()?.loaded.snapshot.about.clone());
    let sentence = move || match done.get() {
        true => study.with(|findings| shake::headline(findings, study.shake.get())),
        false => about().map(|about| format!("The board is {}. {}", about.title, about.summary)).unwrap_or_default(),
    };

    view! {
        <Trail page />
        <div class="hero">
            <div class="pitch">
                <Opening page lede />
                {guessing}
                <RunBar />
                <Notices />
                <p class="verdict" class:verdict-in=done data-testid="verdict" aria-live="polite">
                    {move || glossed(&sentence())}
                </p>
            </div>
            <div class="board">
                <Show when=move || study.case.read().is_some() fallback=|| view! { <div class="card awaited" /> }>
                    <Shaken />
                </Show>
            </div>
            <Onward page done full=Signal::derive(move || study.link_in_full()) />
        </div>
        <Prose path="prose/rank.html">
            <p class="fine-print" data-testid="credits">
                {move || about()?.credit()}
            </p>
        </Prose>
    }
}
