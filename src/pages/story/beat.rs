//! Step 3: the same cheater on the same benchmark, but now it expects rewording.

use goodhart_benchmark::Split;
use goodhart_classroom::story::{self, AWARE, CHEATER, WON_BACK, control, won_back};
use goodhart_experiments::Mode;
use leptos::prelude::*;

use super::{Control, Guessing, NextStep, Opening, Steps};
use crate::routes::Page;
use crate::ui::experiment::{Leaderboard, LeftOut, Method, Notices, RunBar, Share, Story, Tiles, Verdict};
use crate::ui::run::Runner;

const LEDE: &str = "Then it studies other wordings too. It runs our paraphraser itself, and is then tested on a wording that it never saw.";
const BEFORE: &str = "Watch the middle row of tiles, and then the last.";

pub fn beat(query: String) -> AnyView {
    // The study of eleven such cheaters has a page of its own.
    if goodhart_experiments::link::read(&query, &[Mode::Single, Mode::Aware]).draft.mode == Mode::Aware {
        window().location().replace(&format!("{}?{query}", Page::Probe.href())).ok();
        return ().into_any();
    }
    let page = Page::Beat;
    let runner = Runner::provide(page, &story::query(&[CHEATER, AWARE], &query));
    let story = Story::provide(runner, Split::Paraphrased);
    let told = Memo::new(move |_| won_back(&*runner.result.get()?));
    let sentence = Signal::derive(move || told.get().map_or(BEFORE.into(), |told| told.1));

    view! {
           <Steps page />
           <div class="hero">
               <div class="pitch">
                   <Opening page lede=LEDE />
                   <Guessing guess=WON_BACK chosen=RwSignal::new(None) outcome=Signal::derive(move || told.get()?.0) />
                   <RunBar />
                   <Notices />
                   <Verdict sentence />
                   <Control text=move || Some(control(&*runner.result.get()?, true)) />
               </div>
               <Leaderboard lines=7>
                   <Tiles open=RwSignal::new(None) />
               </Leaderboard>
               <div class="stack">
                   <NextStep
                       page
                       done=Signal::derive(move || runner.result.read().is_some())
                       full=Signal::derive(move || runner.link_in_full())
                   />
                   <LeftOut />
    <Share />
               </div>
           </div>
           <Method board=story.board />
       }
    .into_any()
}
