//! `#/cheat` and `#/probe`: a choice of experiments, each with its controls and its findings.

use goodhart_charts::study::describe;
use goodhart_protocol::Mode;
use leptos::prelude::*;

use crate::components::{
    Baselines, Curves, Items, Leaderboard, LeftOut, Method, Notices, Panels, RunBar, RunVerdict, Share, Story, Tabs,
    Verdict,
};
use crate::route::Page;
use crate::run::Runner;
use crate::study::{
    Account, CompareItems, LadderDefence, LineUp, Paper, Paraphraser, Picture, Reporter, SettingsForm, ThreeWays,
};
use crate::weights::{ModelNotes, Supply};

#[component]
pub fn Lab(page: Page, query: String) -> impl IntoView {
    let runner = Runner::provide(page, &query);
    runner.complete_address();
    if runner.mode == Mode::Single { single(page, runner).into_any() } else { study(page, runner).into_any() }
}

fn opening(page: Page, verdict: AnyView) -> impl IntoView {
    let current = expect_context::<Runner>().mode;
    let tabs = page.modes().iter().map(|&mode| (Page::link_to(mode), describe(mode).0, mode == current)).collect();
    view! {
        <div class="headline">
            <h1>{page.question()}</h1>
            <Tabs tabs />
            {verdict}
        </div>
        <div class="card controls">
            <SettingsForm />
            <RunBar />
        </div>
        <Notices />
    }
}

fn single(page: Page, runner: Runner) -> impl IntoView {
    let story = Story::provide(runner);
    view! {
        {opening(page, view! { <RunVerdict /> }.into_any())}
        <div class="bench">
            <div class="stack">
                <Leaderboard />
                <Share />
                <LeftOut />
                <Paper mode=runner.mode />
            </div>
            <Curves />
        </div>
        <Baselines />
        <ThreeWays />
        <Items />
        <CompareItems />
        <Method board=story.board />
    }
}

fn study(page: Page, runner: Runner) -> impl IntoView {
    let reporter = Reporter::provide(runner);
    let report = Reporter::report();
    let (probes, pretrained) = (runner.mode == Mode::Probe, runner.mode.is_pretrained());
    if pretrained {
        Supply::provide(runner);
    }
    view! {
        {opening(page, view! { <Verdict sentence=reporter.verdict() /> }.into_any())}
        {pretrained.then(|| view! { <ModelNotes /> })}
        {(runner.mode == Mode::Detector).then(|| view! { <LineUp /> })}
        <Picture />
        <Panels panels=Memo::new(move |_| report.read().panels.clone()) />
        {probes.then(|| view! { <Paraphraser /> })}
        {(probes || pretrained)
            .then(|| {
                view! {
                    <Items />
                    <CompareItems />
                }
            })}
        {(runner.mode == Mode::Defences).then(|| view! { <LadderDefence /> })}
        <Method board=reporter.board>
            <Account />
        </Method>
    }
}
