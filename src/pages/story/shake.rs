//! Step 4: the least change that takes first place on a real leaderboard.

use goodhart_classroom::story::{self, BOARD, ENTRANTS, NOISE, entrants, noise};
use goodhart_ranking::Undefined;
use goodhart_ranking::noise::Noise;
use goodhart_reports::rank::settings::{Change, Shake as Kind};
use goodhart_reports::rank::{near_tie, shake};

use leptos::prelude::*;

use super::{Control, Guessing, NextStep, Opening, Steps};
use crate::routes::Page;
use crate::ui::audit::{Auditor, Notices, RunBar, Shaken};
use crate::ui::{ChartCard, Prose, Sentence, Slider};

const AWAITED: &str = "Here are the real leaders.";
const WEAK: &str = "Here are the real leaders, ranked by win rate. We change nobody’s score: we only let some weaker \
    models enter or leave, which cannot win themselves.";
const NOISY: &str = "Here are two real leaders, ranked by mean score. Every answer key has mistakes, so we add a few \
                     (label noise), the same for both.";
/// The end of the slider, in per cent, unless the least change needs more.
const MOST_NOISE: f64 = 50.0;

pub fn shake(query: String) -> impl IntoView {
    let page = Page::Shake;
    let auditor = Auditor::provide(page, &story::query(&[BOARD], &query));
    let is_changed =
        Memo::new(move |_| auditor.shaken.read().as_ref().is_ok_and(|it| it.before.leaders() != it.after.leaders()));
    // Putting the board back does not take back what has been seen.
    let is_shown = Memo::new(move |was: Option<&bool>| is_changed.get() || was == Some(&true));
    // It depends on the board, so nothing is asked until that has come.
    let kind = Memo::new(move |_| auditor.case.read().is_some().then(|| auditor.shake.get()));
    let least = Memo::new(move |_| {
        Some(match shake::least(&auditor.case.get()?.audit, kind.get()?)? {
            Change::Noise(change) => noise(Noise::share(change.most())),
            Change::Withdraw(models) | Change::Weak(models) => entrants(models.len()),
        })
    });
    // A board that cannot be shaken has its answer at once.
    let done = Signal::derive(move || auditor.case.read().is_some() && (is_shown.get() || least.read().is_none()));
    let outcome = Signal::derive(move || least.get().filter(|_| is_shown.get()));
    let guessing = move || {
        let guess = if kind.get()? == Kind::Noise { NOISE } else { ENTRANTS };
        Some(view! { <Guessing guess chosen=RwSignal::new(None) outcome /> })
    };
    let lede =
        Signal::derive(move || kind.get().map_or(AWAITED, |kind| if kind == Kind::Noise { NOISY } else { WEAK }));
    let about = move || Some(auditor.case.get()?.loaded.snapshot.about.clone());
    let sentence = move || match done.get() {
        true => auditor.with(|findings| shake::headline(findings, auditor.shake.get())),
        false => about().map(|about| format!("The board is {}. {}", about.title, about.summary)).unwrap_or_default(),
    };

    let made = auditor.part(|it| it.noise.clone());
    let tie = Memo::new(move |_| {
        auditor
            .with(|it| near_tie::account(it, &auditor.cast.read(), &made.read()))
            .filter(|_| kind.get() == Some(Kind::Noise))
    });
    let has_tie = Memo::new(move |_| tie.read().is_some());
    let picture = move || match (kind.get(), has_tie.get()) {
        (None, _) => view! { <div class="card awaited" /> }.into_any(),
        (_, true) => view! { <Gap tie /> }.into_any(),
        _ => view! { <Shaken main=true /> }.into_any(),
    };

    view! {
        <Steps page />
        <div class="hero">
            <div class="pitch">
                <Opening page lede />
                {guessing}
                <RunBar />
                <Notices />
                <Sentence text=sentence is_final=move || done.get() />
                <Control text=move || Some(tie.get().filter(|_| is_changed.get())?.control) />
            </div>
            <div class="board">{picture}</div>
            <NextStep page done full=Signal::derive(move || auditor.link_in_full()) />
        </div>
        <Prose path="prose/rank.html">
            <p class="fine-print" data-testid="credits">
                {move || about()?.credit()}
            </p>
        </Prose>
    }
}

/// The two leaders' means, the gap between them task by task, and the noise on the tasks that the first one wins.
#[component]
fn Gap(tie: Memo<Option<near_tie::NearTie>>) -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    let least = Memo::new(move |_| Some(auditor.case.get()?.audit.noise.least.clone().ok()??.change));
    let level = auditor.part(|it| it.noise.most());
    let set = move |percent: f64| {
        let mut noise = Noise::default();
        least
            .get_untracked()
            .unwrap_or_default()
            .levels()
            .for_each(|(task, _)| noise.set(task, Noise::level(percent / 100.0)));
        auditor.change(&|it| it.make(Change::Noise(noise.clone())));
    };
    let max = move || {
        if least.get().is_some_and(|it| 100.0 * Noise::share(it.most()) < MOST_NOISE) { MOST_NOISE } else { 100.0 }
    };
    let mean = move |side: usize| {
        let (name, [before, after]) = tie.get()?.means[side].clone();
        let title = auditor.case.get()?.loaded.snapshot.about.title.clone();
        let expected = (level.get() > 0).then(|| format!(" → {after}"));
        Some(view! { <div class="card"><dt>{name}"’s mean on "{title}</dt><dd>{before}{expected}</dd></div> })
    };
    view! {
        <div class="stack near-tie" data-testid="picture">
            <dl class="tiles" data-testid="means">{move || [0, 1].map(mean)}</dl>
            <ChartCard chart=Memo::new(move |_| tie.get().map(|it| it.chart).ok_or(Undefined::NoScores)) />
            <div class="noise">
                <Slider
                    label="Noise on the tasks that the leader wins"
                    max
                    step=0.5
                    value=move || 100.0 * Noise::share(level.get())
                    shown=move || shake::level(level.get())
                    set
                />
            </div>
        </div>
    }
}
