//! What every experiment's page has: its controls, and a study's report with what stands beside it.

use goodhart_benchmark::{PerSplit, Score, Split};
use goodhart_experiments::{Mode, View, keys};
use leptos::prelude::*;

use super::form::SettingsForm;
use super::marking::Marking;
use crate::routes::Page;
use crate::ui::experiment::{LeftOut, Method, Notices, Reporter, RunBar, Share, Verdict, tile};
use crate::ui::run::Runner;
use crate::ui::{ChartCard, LoadError, Panels, Tabs};

type Scores = fn(View) -> PerSplit<Option<Score>>;

/// The children are the verdict.
#[component]
pub fn Opening(children: Children) -> impl IntoView {
    let current = expect_context::<Runner>().mode;
    let tabs =
        current.group().modes().into_iter().map(|mode| (Page::link_to(mode), mode.name(), mode == current)).collect();
    view! {
        <div class="headline">
            <h1>{Page::of(current).question()}</h1>
            <Tabs tabs />
            {children()}
        </div>
        <div class="card controls">
            <SettingsForm />
            <RunBar />
        </div>
        <Notices />
    }
}

/// A study with one cheater has its three `scores` in tiles. `above` and `below` stand around the report.
#[component]
pub fn Study(
    #[prop(optional)] scores: Option<Scores>,
    #[prop(optional, into)] above: ViewFn,
    #[prop(optional, into)] below: ViewFn,
) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let reporter = Reporter::provide(runner);
    let tiles = scores.map(|scores| {
        let scores = Memo::new(move |_| reporter.with(scores));
        let tile = |split: Split| {
            view! { <div data-split=split.into_str()>{tile(split, Signal::derive(move || scores.get()[split]))}</div> }
        };
        view! { <div class="splits">{Split::ALL.map(tile)}</div> }
    });
    view! {
        <Opening>
            <Verdict sentence=Signal::derive(move || reporter.verdict().unwrap_or(runner.mode.summary().into())) />
        </Opening>
        {above.run()}
        {reporter.board.map(|file| view! { <LoadError file name="The real leaderboard" /> })}
        <div class="picture">
            <div class="stack">{tiles} <ChartCard chart=reporter.chart() main=true /></div>
            <div class="stack">
                {runner.mode.takes(keys::MARKING).then(Marking)} <PaperFigures mode=runner.mode /> <Share /> <LeftOut />
            </div>
        </div>
        <Panels panels=reporter.panels() />
        {below.run()}
        <Method board=reporter.board method=runner.mode.method() />
    }
}

#[component]
pub fn PaperFigures(mode: Mode) -> impl IntoView {
    let (context, figures) = mode.paper();
    let figure = |&(name, figure): &(&'static str, &'static str)| {
        view! {
            <div>
                <dt>{name}</dt>
                <dd>{figure}</dd>
            </div>
        }
    };
    view! {
        <section class="card paper" data-testid="paper">
            <h2>{if figures.is_empty() { "Beyond the paper" } else { "The paper’s figures, not ours" }}</h2>
            <p>{context}</p>
            {(!figures.is_empty()).then(|| view! { <dl>{figures.iter().map(figure).collect_view()}</dl> })}
            <p class="fine-print">
                <a href="https://arxiv.org/abs/2507.00460" rel="noreferrer">
                    "Hasan et al., “Pitfalls of Evaluating Language Models with Open Benchmarks”"
                </a>
                ", as reported in summaries of it."
            </p>
        </section>
    }
}
