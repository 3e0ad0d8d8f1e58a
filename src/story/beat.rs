//! Step 3: a cheater that expects rewording.

use goodhart_protocol::Finding;
use goodhart_teach::story::{WON_BACK, won_back};
use leptos::prelude::*;

use super::{Guessing, Onward, Opening, Trail};
use crate::components::{ChartCard, Method, Notices, RunBar, Share, Verdict};
use crate::route::Page;
use crate::run::Runner;
use crate::study::{Account, Reporter};

const LEDE: &str = "Then it studies other wordings too. We give it up to ten of each question, and test it on a \
    paraphrase that it never saw.";

#[component]
pub fn Beat(query: String) -> impl IntoView {
    let page = Page::Beat;
    let runner = Runner::provide(page, &query);
    let (reporter, report) = (Reporter::provide(runner), Reporter::report());
    let outcome = Signal::derive(move || match runner.finding.get()? {
        Finding::Study(study) => won_back(&study),
        _ => None,
    });
    let sentence = Signal::derive(move || {
        report.read().verdict.clone().unwrap_or("Eleven models are trained, each knowing one more wording.".into())
    });
    view! {
        <Trail page />
        <div class="hero">
            <div class="pitch">
                <Opening page lede=LEDE />
                <Guessing guess=WON_BACK chosen=RwSignal::new(None) outcome />
                <RunBar />
                <Notices />
                <Verdict sentence />
            </div>
            <div class="board">
                <ChartCard chart=Memo::new(move |_| Ok(report.read().chart.clone())) />
            </div>
            <div class="stack">
                <Onward
                    page
                    done=Signal::derive(move || report.read().verdict.is_some())
                    full=Signal::derive(move || runner.link_in_full())
                />
                <Share />
            </div>
        </div>
        <Method board=reporter.board>
            <Account />
        </Method>
    }
}
