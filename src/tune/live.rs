//! The pretrained family, prepared unequally and then tuned alike, in this tab.

use goodhart_benchmark::Task;
use goodhart_charts::tune::live;
use goodhart_formats::board::About;
use goodhart_formats::catalogue;
use goodhart_formats::link::game::Draft;
use goodhart_protocol::tune::BUDGETS;
use goodhart_protocol::{Finding, Key, Source};
use leptos::prelude::*;

use super::Headline;
use super::deal::Deal;
use super::findings::{Analysis, Findings, Taus};
use crate::components::{Credits, Failure, Notices, Panels, Prose, RunBar, Share, Verdict, field};
use crate::route::Page;
use crate::run::Runner;

const OPENING: &str = "Six pretrained models have each had a different amount of practice at five tasks, as real ones \
    have. Rank them as they are, then give them all the same tuning and rank them again.";

/// `wrong` says that the link asked for something else.
#[component]
pub fn Live(query: String, wrong: Option<String>) -> impl IntoView {
    let runner = Runner::provide(Page::Tune, &query);
    runner.complete_address();
    let result =
        Memo::new(move |_| if let Some(Finding::Tune(result)) = runner.finding.get() { Some(result) } else { None });
    let budget = Memo::new(move |_| runner.settings.get().budget);
    let analysis = Analysis::new(Memo::new(move |_| live::pair(&*result.get()?, budget.get())));
    let taus = Signal::derive(move || [0, budget.get()].map(|budget| live::tau(&*result.get()?, budget)));
    let sentence = Signal::derive(move || match (result.get(), analysis.verdict()) {
        (Some(_), Some(verdict)) => verdict,
        (Some(_), None) => "Comparing the rankings…".into(),
        (None, _) => OPENING.into(),
    });
    let about = Signal::derive(move || About {
        title: result.get().map(|it| live::caption(&it).0).unwrap_or_default(),
        ..About::default()
    });
    let to_game = move || {
        let (capabilities, returns, range) = live::fit(&*result.get()?)?;
        let href = format!("{}?{}", Page::Game.href(), Draft::fitted(capabilities, returns, range).write());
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
            <Deal />
            <div class="stack">
                <fieldset class="settings" aria-label="Settings" disabled=move || runner.is_running()>
                    <div class="fields three">
                        {[Key::Source, Key::Seed, Key::Device].map(|key| field(runner, key))}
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
                result.get().iter().map(|it| live::budgets(it, budget.get())).collect()
            }) />
        </Findings>
        {to_game}
        <Prose path="prose/tune.html">
            <TuneCredits />
        </Prose>
    }
}

#[component]
pub fn TuneCredits() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let credits = move || match runner.source() {
        Source::Published | Source::Own => Task::ALL
            .map(|task| {
                view! {
                    <Credits set=task.into() />
                    {catalogue::set(task).about}
                    <br />
                }
            })
            .into_any(),
        Source::Builtin => "Tasks: generated here, from model-written lists of words. ".into_any(),
    };
    view! {
        <p class="fine-print" data-testid="credits">
            {credits}
            "Models: distilled from sentence-transformers’ all-MiniLM-L6-v2 ("
            <a href="family/LICENSE.txt">"Apache-2.0"</a>
            ")."
        </p>
    }
}

#[component]
fn Budget() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let budget = move || runner.settings.get().budget;
    let choose = move |event| {
        if let Some(budget) = event_target_value(&event).parse().ok().and_then(|place: usize| BUDGETS.get(place)) {
            runner.set(Key::Budget, &budget.to_string());
        }
    };
    view! {
        <label class="slider">
            <span>"Common training budget"</span>
            <input
                type="range"
                min="0"
                max=BUDGETS.len() - 1
                prop:value=move || BUDGETS.iter().position(|&it| it == budget()).unwrap_or(0)
                aria-valuetext=move || format!("{} examples", budget())
                on:input=choose
            />
            <span aria-hidden="true">{budget}</span>
        </label>
    }
}
