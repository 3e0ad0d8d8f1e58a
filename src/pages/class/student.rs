//! What a class's link opens: a seed of one's own, the run, and its code.

use goodhart_classroom::class::{Experiment, JOIN, MOST_SEED};
use goodhart_classroom::story::agreement;
use goodhart_experiments::single::{charts, verdict};
use goodhart_experiments::tune::design::BUDGETS;
use goodhart_experiments::tune::{compare, report};
use goodhart_experiments::{Finding, Mode, View};
use goodhart_plot::Chart;
use leptos::prelude::*;

use crate::ui::checkpoint::ModelNotes;
use crate::ui::experiment::{Notices, RunBar, Share, Verdict};
use crate::ui::run::Runner;
use crate::ui::{Charts, CopyBox, Failure};

const OTHER_EDITION: &str = "This class link pins another version of the data or the engine than this page has, so your \
    code would not be counted. Reload to get the latest page, and if this stays, ask your teacher for a new link.";

/// A finished run in a sentence, and its main picture.
fn tell(finding: &Finding) -> Option<(String, Vec<Chart>)> {
    match finding {
        Finding::Run(run) => Some((verdict::after(run, None), vec![charts::scores(&run.curve, run.settings.epochs())])),
        Finding::Study(study) => {
            let report = View::of(study).report()?;
            Some((report.verdict?, vec![report.chart]))
        }
        Finding::Tune(result) => {
            let budget = BUDGETS[BUDGETS.len() - 1];
            Some((agreement(result, budget)?.1, compare::bumps(&report::pair(result, budget)?)?))
        }
    }
}

#[component]
pub fn Student(pin: String, has_seed: bool) -> impl IntoView {
    let runner = expect_context::<Runner>();
    // A single run's link leaves its mode out, but here that is not the default.
    let mode = if runner.mode == Mode::Single { "mode=single&" } else { "" };
    runner.link.place.write().keys = format!("{}={}&{mode}", JOIN.id, js_sys::encode_uri_component(&pin));
    if !has_seed {
        // Drawing one rewrites the address, which would otherwise clear what is wrong with the link.
        let fault = runner.link.fault.get_untracked();
        super::draw_seed(runner);
        runner.link.fault.set(fault);
    }
    let experiment = Memo::new(move |_| Experiment::new(&runner.settings.get()));
    let problem = Signal::derive(move || match experiment.get() {
        Err(error) => Some(error.to_string()),
        Ok(experiment) if !experiment.accepts(&pin) => Some(OTHER_EDITION.into()),
        Ok(_) if runner.settings.get().seed() > MOST_SEED => {
            Some(format!("A code holds a seed of at most {MOST_SEED}. Open the class’s link again to get one."))
        }
        Ok(_) => None,
    });
    let code = Memo::new(move |_| Some(experiment.get().ok()?.code(runner.finding.read().as_ref()?)?.to_string()));
    let told = Memo::new(move |_| tell(runner.finding.read().as_ref()?));
    let sentence = Signal::derive(move || told.get().map_or(runner.mode.summary().into(), |told| told.0));

    view! {
        <div class="headline">
            <h1>"Run your part of the class’s experiment"</h1>
            <Verdict sentence />
        </div>
        <Failure message=problem />
        <div class="card stack">
            <p>
                "Your seed is " <b data-testid="seed" data-value=move || runner.settings.get().seed()>
                    {move || runner.settings.get().seed()}
                </b> ". Everyone has the same data and settings, on the CPU, and only the seed differs."
            </p>
            // Without the pinned data there is nothing to compare, and the notice below offers its download.
            <Show when=move || runner.lacking().is_empty()>
                <RunBar />
            </Show>
            <Show when=move || code.read().is_some()>
                <div class="result-code">
                    <CopyBox
                        text=Signal::derive(move || code.get().unwrap_or_default())
                        label="Send this code to your teacher"
                        button="Copy code"
                        id="result-code"
                    />
                </div>
            </Show>
        </div>
        <Notices pinned=true />
        {runner.mode.is_pretrained().then(|| view! { <ModelNotes /> })}
        <Charts main=true charts=Memo::new(move |_| told.get().map(|told| told.1).unwrap_or_default()) />
        <Show when=move || told.read().is_some()>
            <Share />
            <a href=move || runner.link_in_full()>"Open your run on its full page"</a>
        </Show>
    }
}
