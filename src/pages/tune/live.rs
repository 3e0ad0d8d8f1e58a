//! The pretrained family, prepared unequally and then tuned alike, in this tab.

use goodhart_documents::board::About;
use goodhart_experiments::tune::design::BUDGETS;
use goodhart_experiments::tune::{self, report};
use goodhart_experiments::{Finding, keys};
use leptos::prelude::*;

use super::Headline;
use super::findings::{Analysis, Findings};
use super::preparation::PreparationGrid;
use crate::routes::Page;
use crate::ui::experiment::{Notices, RunBar, Share, Taus, TuneCredits, Verdict, field, open_on_recorded};
use crate::ui::run::Runner;
use crate::ui::{Failure, Panels, Prose, Slider};

const OPENING: &str = "Six pretrained models have each had a different amount of practice at five tasks, as real ones \
    have. Rank them as they are, then give them all the same tuning and rank them again.";

/// `wrong` says that the link asked for something else.
#[component]
pub fn Live(query: String, wrong: Option<String>) -> impl IntoView {
    let runner = Runner::provide(Page::Tune, &query);
    runner.complete_address();
    open_on_recorded(runner);
    let result = Memo::new(move |_| if let Some(Finding::Tune(result)) = runner.shown() { Some(result) } else { None });
    let budget = Memo::new(move |_| runner.settings.read().value::<u32>(tune::BUDGET));
    let analysis = Analysis::new(Memo::new(move |_| report::pair(&*result.get()?, budget.get())));
    let taus = Signal::derive(move || [0, budget.get()].map(|budget| report::tau(&*result.get()?, budget)));
    let sentence = Signal::derive(move || match (result.get(), analysis.verdict()) {
        (Some(_), Some(verdict)) => verdict,
        (Some(_), None) => "Comparing the rankings…".into(),
        (None, _) => OPENING.into(),
    });
    let about = Signal::derive(move || About {
        title: result.get().map(|it| report::caption(&it).0).unwrap_or_default(),
        ..About::default()
    });
    let to_game = move || {
        let (capabilities, returns, range) = report::fit(&*result.get()?)?;
        let href = format!(
            "{}?{}",
            Page::Game.href(),
            goodhart_reports::game::link::fitted(capabilities, returns, range).write()
        );
        Some(view! {
            <section class="section finale">
                <h2>"Would these six still bother to game it?"</h2>
                <p class="prose">
                    "Take their learning curves into the leaderboard game, and find the tuning that calms it."
                </p>
                <a class="button primary" href=href>
                    "Play the game with these curves"
                </a>
            </section>
        })
    };

    view! {
        <Headline mode="live">
            <Verdict sentence />
        </Headline>
        <div class="card controls">
            <PreparationGrid />
            <div class="stack">
                <fieldset class="settings" aria-label="Settings" disabled=move || runner.is_running()>
                    <div class="fields three">
                        {[keys::SOURCE, keys::SEED, keys::DEVICE].map(|key| field(runner, key))}
                    </div>
                </fieldset>
                <RunBar />
                <Budget />
            </div>
        </div>
        <Failure message=wrong />
        <Notices />
        <Taus taus />
        <Findings analysis about>
            <Share />
            <Panels panels=Memo::new(move |_| {
                result.get().iter().map(|it| report::budgets(it, budget.get())).collect()
            }) />
        </Findings>
        {to_game}
        <Prose path="prose/tune.html">
            <TuneCredits />
        </Prose>
    }
}

#[component]
fn Budget() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let budget = move || runner.settings.read().value::<u32>(tune::BUDGET);
    let value = move || BUDGETS.iter().position(|&it| it == budget()).unwrap_or(0) as f64;
    let set = move |place| runner.set(tune::BUDGET, &BUDGETS[place as usize].to_string());
    let max = (BUDGETS.len() - 1) as f64;
    view! { <Slider label="Common training budget" max value shown=move || budget().to_string() set /> }
}
