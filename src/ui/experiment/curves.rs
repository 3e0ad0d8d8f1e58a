//! The run's live charts, and its dumb baselines.

use goodhart_experiments::single::{charts, verdict};
use leptos::prelude::*;

use crate::ui::run::Runner;
use crate::ui::{ChartCard, DataTable, SaveTable, glossed};

#[component]
pub fn Curves() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let live = runner.watch(|state| state.curve.clone());
    let shown = Memo::new(move |_| match runner.result.get() {
        Some(result) => (result.curve.clone(), result.settings.epochs()),
        None => (live.get(), runner.settings.read().epochs()),
    });
    let scores = Memo::new(move |_| Ok(shown.with(|(curve, epochs)| charts::scores(curve, *epochs))));
    let loss = Memo::new(move |_| Ok(shown.with(|(curve, epochs)| charts::loss(curve, *epochs))));
    view! {
        <div class="curves">
            <ChartCard chart=scores />
            <ChartCard chart=loss />
        </div>
    }
}

#[component]
pub fn Baselines() -> impl IntoView {
    let runner = expect_context::<Runner>();
    move || {
        runner.result.get().map(|result| {
            view! {
                <section class="section" data-testid="baselines">
                    <h2>"Did it take a model?"</h2>
                    <p class="prose">{glossed(&verdict::against_lookup(&result))}</p>
                    <div class="card">
                        <DataTable table=charts::baselines(&result) label="Baselines" />
                        <p class="fine-print">"Scores on the same questions, with 95% intervals."</p>
                        <SaveTable name="Baselines" table=Callback::new(move |_| charts::baselines(&result)) />
                    </div>
                </section>
            }
        })
    }
}
