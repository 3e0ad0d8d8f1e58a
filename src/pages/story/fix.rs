//! Step 5: training on the test task, and the same tuning for every model as its cure.

use goodhart_classroom::story::{AGREEMENT, agreement, equal_deal};
use goodhart_experiments::Finding;
use goodhart_experiments::common::recorded;
use goodhart_experiments::tune::{self, compare, overtake, report};
use leptos::prelude::*;

use super::{Control, Guessing, NextStep, Opening, Steps};
use crate::routes::Page;
use crate::ui::experiment::{Notices, RunBar, Share, Taus, TuneCredits, Verdict, recorded_runs};
use crate::ui::run::Runner;
use crate::ui::{Charts, Prose};

const LEDE: &str = "Yes, by practising other questions of the same kind, which breaks no rule. That is training on the \
                    test task. The fix is to give every model the same tuning first.";

pub fn fix(query: String) -> impl IntoView {
    let page = Page::Fix;
    let runner = Runner::provide(page, &query);
    let result =
        Memo::new(move |_| if let Some(Finding::Tune(result)) = runner.finding.get() { Some(result) } else { None });
    let budget = move || runner.settings.read().value::<u32>(tune::BUDGET);
    let told = Memo::new(move |_| agreement(&*result.get()?, budget()));
    let duel = Memo::new(move |_| overtake::account(&*result.get()?, budget()));
    let sentence = Signal::derive(move || match told.get() {
        Some((_, agreement)) => duel.get().map(|duel| duel.0 + " ").unwrap_or_default() + &agreement,
        None => "We deal six small models unequal practice at five tasks. None of it is a test question.".into(),
    });
    let charts = Memo::new(move |_| {
        let dealt = report::preparation(&result.get().map_or_else(|| runner.next_settings(), |it| it.settings.clone()));
        let tangle = result.get().and_then(|result| compare::bumps(&report::pair(&result, budget())?));
        [dealt].into_iter().chain(duel.get().map(|duel| duel.1)).chain(tangle.into_iter().flatten()).collect()
    });
    let taus = Signal::derive(move || [0, budget()].map(|budget| report::tau(&*result.get()?, budget)));
    let runs = recorded_runs(runner.mode);
    let control = move || {
        let [before, after] = taus.get();
        // A run with an equal deal is the control itself.
        result.read().as_ref().filter(|it| !it.has_equal_deal())?;
        Some(equal_deal(recorded::equal_deal(&runs.read(), budget())?, [before?, after?]))
    };
    let done = Signal::derive(move || result.read().is_some());

    view! {
        <Steps page />
        <div class="hero wide">
            <div class="pitch">
                <Opening page lede=LEDE />
                <Guessing
                    guess=AGREEMENT
                    chosen=RwSignal::new(None)
                    outcome=Signal::derive(move || told.get().map(|told| told.0))
                />
                <RunBar />
                <Notices />
                <Verdict sentence />
                <Control text=control />
            </div>
            <div class="board">
                <Charts charts main=true />
                <Show when=move || done.get()>
                    <Taus taus />
                </Show>
            </div>
            <div class="stack">
                <NextStep page done full=Signal::derive(move || runner.link_in_full()) />
                <Share />
            </div>
        </div>
        <Prose path="prose/tune.html">
            <TuneCredits />
        </Prose>
    }
}
