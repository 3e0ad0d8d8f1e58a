//! Pick a model: weights that make it first, or the proof that there are none.

use goodhart_charts::rank::crown;
use goodhart_protocol::rank::{Question, Shake};
use goodhart_ranking::crown::Crown;
use goodhart_ranking::{Figure, Undefined};
use leptos::prelude::*;

use super::Study;
use super::sections::Section;
use crate::components::{ChartCard, Failure};

#[component]
pub fn Crowning() -> impl IntoView {
    let study = expect_context::<Study>();
    let model = Memo::new(move |_| study.cast.read().chosen.or_else(|| study.with(crown::example)));
    let (answer, job) =
        study.consult::<Figure<Crown>>(Memo::new(move |_| model.get().map(|model| Question::Crown { model })));
    // The last answer stays until the next one comes, so that the page does not jump.
    let answer = Memo::new(move |_| match answer.get()? {
        (Question::Crown { model }, crown) => Some((model, crown)),
        _ => None,
    });
    let chart = study.chart(move |findings, cast| {
        let (model, found) = answer.get().ok_or(Undefined::NoScores)?;
        Ok(crown::chart(findings, cast, model, &found?))
    });

    let options = move || {
        study.with(|findings| {
            let crowned = findings.audit.can_be_first.clone().unwrap_or_default();
            let option = |index: usize| {
                let (name, mark) =
                    (findings.board.name(index), if crowned.contains(&index) { " (can be first)" } else { "" });
                view! {
                    <option value=name.to_owned() prop:selected=move || model.get() == Some(index)>
                        {format!("{name}{mark}")}
                    </option>
                }
            };
            findings.order(findings.audit.rule).into_iter().map(option).collect_view()
        })
    };
    let choose = move |event| {
        let name = event_target_value(&event);
        study.change(&|it| it.model = Some(name.clone()));
    };
    let told = move || study.with(|findings| answer.get().map(|(model, found)| crown::answer(findings, model, &found)));
    let try_out = move || {
        let (model, Ok(Crown::Possible(noise))) = answer.get()? else { return None };
        let apply = move |_| {
            let name = untrack(|| study.with(|findings| findings.board.name(model).to_owned()));
            study
                .change(&|it| (it.shake, it.noise, it.model) = (Some(Shake::Noise), noise.clone(), Some(name.clone())));
            window().scroll_to_with_x_and_y(0.0, 0.0);
        };
        Some(view! {
            <button type="button" on:click=apply>
                "Try these weights"
            </button>
            <p class="fine-print">
                "A weight of 0.3 does what 70% label noise does, so this sets the sliders at the top."
            </p>
        })
    };
    let failure = Signal::derive(move || job.status.get().analysis_failure());

    view! {
        <Section
            heading="Can you crown any model?"
            id="crowning"
            sentence=Signal::derive(move || study.with(crown::sentence))
        >
            <div class="pair">
                <div class="card stack">
                    <label class="field">
                        "Model to crown"<select name="model" on:change=choose>
                            {options}
                        </select>
                    </label>
                    <p data-testid="crown" aria-live="polite">
                        {told}
                    </p>
                    {try_out}
                    <Failure message=failure>
                        <button type="button" on:click=move |_| study.try_again()>
                            "Try again"
                        </button>
                    </Failure>
                </div>
                <Show when=move || matches!(*answer.read(), Some((_, Ok(_))))>
                    <ChartCard chart on_pick=study.on_pick() />
                </Show>
            </div>
        </Section>
    }
}
