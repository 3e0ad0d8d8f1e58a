//! Step 5: the same tuning for every model, and where to go from here.

use goodhart_classroom::story::{AGREEMENT, agreement};
use goodhart_experiments::tune::{self, compare, report};
use goodhart_experiments::{Finding, Mode};
use leptos::prelude::*;

use super::{Guessing, NextStep, Opening, Steps};
use crate::routes::Page;
use crate::ui::experiment::{Notices, RunBar, Share, Taus, TuneCredits, Verdict};
use crate::ui::run::Runner;
use crate::ui::{Charts, Prose};

const LEDE: &str = "Models come to a test unequally prepared, so benchmarks disagree. The mend is to give them all the \
    same tuning first.";
const BEFORE: &str = "This is a constructed situation: six small pretrained models get a random amount of practice at \
    each of five tasks.";

pub fn fix(query: String) -> impl IntoView {
    let page = Page::Fix;
    let runner = Runner::provide(page, &query);
    let result =
        Memo::new(move |_| if let Some(Finding::Tune(result)) = runner.finding.get() { Some(result) } else { None });
    let budget = move || runner.settings.read().value::<u32>(tune::BUDGET);
    let told = Memo::new(move |_| agreement(&*result.get()?, budget()));
    let sentence = Signal::derive(move || told.get().map_or(BEFORE.into(), |told| told.1));
    let charts = Memo::new(move |_| {
        let pair = result.get().and_then(|result| report::pair(&result, budget()));
        pair.and_then(|pair| compare::bumps(&pair))
            .unwrap_or_else(|| vec![report::preparation(&runner.next_settings())])
    });
    let taus = Signal::derive(move || [0, budget()].map(|budget| report::tau(&*result.get()?, budget)));
    let done = Signal::derive(move || result.read().is_some());
    view! {
        <Steps page />
        <div class="hero">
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
            </div>
            <div class="board">
                <Charts charts />
            </div>
            <div class="stack">
                <Show when=move || done.get()>
                    <Taus taus />
                    <p class="fine-print">
                        "We assigned the unequal practice ourselves. "
                        <a href=format!("{}?mode=recorded", Page::Tune.href())>"See the same test on 61 real models."</a>
                    </p>
                </Show>
                <NextStep page done full=Signal::derive(move || runner.link_in_full()) />
                <Share />
            </div>
        </div>
        <Show when=move || done.get()>
            <Ending />
        </Show>
        <Prose path="prose/tune.html">
            <TuneCredits />
        </Prose>
    }
}

#[component]
fn Ending() -> impl IntoView {
    let ways = [
        (
            Page::link_to(Mode::AllTen),
            "Learn more",
            "You cheated on one benchmark. Train on all ten, and top the whole of HELM Lite.",
        ),
        (
            Page::Data.href().into(),
            "Audit your results",
            "Drop in your own result files, and find how little changes your winner.",
        ),
        (
            Page::Test.href().into(),
            "Test your model",
            "Keep your own questions, reword them, and compare models with error bars.",
        ),
        (Page::Lessons.href().into(), "Teach it", "Take a ready lesson, or have a whole class run one experiment."),
    ];
    let way = |(href, title, text): (String, &'static str, &'static str)| {
        view! {
            <a class="card" href=href>
                <h3>{title}</h3>
                <p>{text}</p>
            </a>
        }
    };
    view! {
        <section class="section" data-testid="finale">
            <h2>"When a measure becomes a target, it stops measuring"</h2>
            <p class="prose">
                "That is Goodhart’s law. So keep some questions private, ask how little would change the winner, and prepare every model alike before you compare them."
            </p>
            <div class="next-step ways">{ways.map(way)}</div>
        </section>
    }
}
