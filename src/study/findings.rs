//! A study's main picture with what stands beside it, and the account of its method.

use goodhart_benchmark::Split;
use goodhart_charts::study::{papers_figures, probe_scores};
use goodhart_protocol::{Key, Mode};
use leptos::prelude::*;

use super::Reporter;
use super::marking::Marking;
use crate::components::{ChartCard, LeftOut, LoadError, Share, tile};
use crate::run::Runner;
use crate::site::Loading;

#[component]
pub fn Picture() -> impl IntoView {
    let (runner, reporter, report) = (expect_context::<Runner>(), expect_context::<Reporter>(), Reporter::report());
    let scores = (runner.mode == Mode::Probe || runner.mode.is_pretrained()).then(|| {
        let scores = Memo::new(move |_| reporter.with(probe_scores));
        let tile = |split: Split| {
            let score = Signal::derive(move || scores.get()[split]);
            view! { <div data-split=split.id()>{tile(split, score)}</div> }
        };
        view! { <div class="splits">{Split::ALL.map(tile)}</div> }
    });
    view! {
        {reporter.board.map(|file| view! { <LoadError file name="The HELM Lite leaderboard" /> })}
        <div class="picture">
            <div class="stack">{scores} <ChartCard chart=Memo::new(move |_| Ok(report.read().chart.clone())) /></div>
            <div class="stack">
                {runner.mode.takes(Key::Marking).then(|| view! { <Marking /> })} <Paper mode=runner.mode /> <Share />
                <LeftOut />
            </div>
        </div>
    }
}

#[component]
pub fn Paper(mode: Mode) -> impl IntoView {
    let (context, figures) = papers_figures(mode);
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

/// What is special to this experiment.
#[component]
pub fn Account() -> impl IntoView {
    let mode = Some(expect_context::<Runner>().mode).filter(|mode| !mode.is_pretrained()).unwrap_or(Mode::Pretrained);
    let prose = Loading::new(format!("prose/study/{}.html", mode.id()), Ok);
    view! {
        <div class="prose account" inner_html=move || prose.value().map(|html| html.to_string()) />
        <LoadError file=prose name="The account of this experiment" />
    }
}
