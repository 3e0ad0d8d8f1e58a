//! The views of the experiments that show more than a study's report.

use goodhart_benchmark::Split;
use goodhart_experiments::{Mode, pretrained, reword};
use goodhart_plot::Panel;
use goodhart_ranking::ladder::Attack;
use goodhart_reports::ladder;
use leptos::prelude::*;

use super::compare::CompareItems;
use super::findings::{Opening, PaperFigures, Study};
use super::marking::ThreeWays;
use super::paraphraser::Paraphraser;
use crate::routes::Page;
use crate::ui::Panels;
use crate::ui::checkpoint::{CheckpointLoader, ModelNotes};
use crate::ui::experiment::{
    Baselines, Curves, Items, Leaderboard, LeftOut, Method, RunVerdict, Share, SplitSwitch, Story,
};
use crate::ui::run::Runner;

pub fn single(runner: Runner) -> impl IntoView {
    let story = Story::provide(runner, Split::Seen);
    view! {
        <Opening>
            <RunVerdict />
        </Opening>
        <div class="bench">
            <div class="stack">
                <Leaderboard lines=11>
                    <SplitSwitch />
                </Leaderboard>
                <Share />
                <LeftOut />
                <PaperFigures mode=runner.mode />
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

pub fn reword() -> impl IntoView {
    view! { <Study scores=reword::report::scores below=|| view! { <Paraphraser /><Items /><CompareItems /> } /> }
}

pub fn paraphrasers() -> impl IntoView {
    let published = Page::link_to(Mode::Paraphrasers) + "&scenario=gsm8k&source=published&items=60&practice=100";
    view! { <Study below=move || view! { <a href=published.clone()>"Try it on GSM8K, with its published rewordings"</a><Paraphraser /> } /> }
}

pub fn pretrained(runner: Runner) -> impl IntoView {
    CheckpointLoader::provide(runner);
    view! { <Study scores=pretrained::report::scores above=ModelNotes below=|| view! { <Items /><CompareItems /> } /> }
}

/// With the defence that the five benchmarks leave out.
pub fn defences() -> impl IntoView {
    let ladder = || {
        let attack = Attack::default();
        let account = ladder::account(&attack, &attack.run());
        let heading = "A private test set leaks too";
        let panel = Panel { heading, sentence: account.verdict, charts: account.charts, ..Panel::default() };
        view! {
            <Panels panels=Memo::new(move |_| vec![panel.clone()]) />
            <a href=Page::Ladder.href()>"Change the attack and the Ladder"</a>
        }
    };
    view! { <Study below=ladder /> }
}
