//! Step 3: a cheater that expects rewording.

use goodhart_classroom::story::{WON_BACK, won_back};
use goodhart_experiments::Finding;
use leptos::prelude::*;

use super::{Guessing, NextStep, Opening, Steps};
use crate::routes::Page;
use crate::ui::ChartCard;
use crate::ui::experiment::{Method, Notices, Reporter, RunBar, Share, Verdict};
use crate::ui::run::Runner;

const LEDE: &str = "Then it studies other wordings too. We give it up to ten of each question, and test it on a \
    paraphrase that it never saw.";

pub fn beat(query: String) -> impl IntoView {
    let page = Page::Beat;
    let runner = Runner::provide(page, &query);
    let reporter = Reporter::provide(runner);
    let outcome = Signal::derive(move || match runner.finding.get()? {
        Finding::Study(study) => won_back(&study),
        _ => None,
    });
    let sentence = Signal::derive(move || {
        reporter.verdict().unwrap_or("Eleven models are trained, each knowing one more wording.".into())
    });
    view! {
        <Steps page />
        <div class="hero">
            <div class="pitch">
                <Opening page lede=LEDE />
                <Guessing guess=WON_BACK chosen=RwSignal::new(None) outcome />
                <RunBar />
                <Notices />
                <Verdict sentence />
            </div>
            <div class="board">
                <ChartCard chart=reporter.chart() />
            </div>
            <div class="stack">
                <NextStep
                    page
                    done=Signal::derive(move || reporter.verdict().is_some())
                    full=Signal::derive(move || runner.link_in_full())
                />
                <Share />
            </div>
        </div>
        <Method board=reporter.board method=runner.mode.method() />
    }
}
