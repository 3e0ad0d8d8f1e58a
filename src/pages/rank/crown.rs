//! Pick a model: weights that make it first, or the proof that there are none.

use goodhart_protocol::compute;
use goodhart_ranking::Undefined;
use goodhart_ranking::crown::Crown;
use goodhart_reports::rank::crown;
use goodhart_reports::rank::settings::{Shake, View};
use leptos::prelude::*;

use super::sections::Section;
use crate::ui::audit::Auditor;
use crate::ui::{ChartCard, Failure, option};

#[component]
pub fn Crowning() -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    let model = Memo::new(move |_| auditor.cast.read().chosen.or_else(|| auditor.with(crown::example)));
    // The last answer stays until the next one comes, so that the page does not jump.
    let (answer, job) = auditor.consult(model, |scores, model| compute::Crown { scores, model });
    let chart = auditor.chart(move |findings, cast| {
        let (model, found) = answer.get().ok_or(Undefined::NoScores)?;
        Ok(crown::chart(findings, cast, model, &found?))
    });

    let options = move || {
        auditor.with(|findings| {
            let crowned = findings.audit.can_be_first.clone().unwrap_or_default();
            let option = |index: usize| {
                let (name, mark) =
                    (findings.board.name(index), if crowned.contains(&index) { " (can be first)" } else { "" });
                option(name, format!("{name}{mark}"), move || model.get() == Some(index))
            };
            findings.order(findings.audit.rule).into_iter().map(option).collect_view()
        })
    };
    let choose = move |event| {
        let name = event_target_value(&event);
        auditor.change(&|it| it.model = Some(name.clone()));
    };
    let told =
        move || auditor.with(|findings| answer.get().map(|(model, found)| crown::answer(findings, model, &found)));
    let try_out = move || {
        let (model, Ok(Crown::Possible(noise))) = answer.get()? else { return None };
        let apply = move |_| {
            let name = untrack(|| auditor.with(|findings| findings.board.name(model).to_owned()));
            auditor.show(View::Shake);
            auditor
                .change(&|it| (it.shake, it.noise, it.model) = (Some(Shake::Noise), noise.clone(), Some(name.clone())));
            window().scroll_to_with_x_and_y(0.0, 0.0);
        };
        Some(view! {
            <button type="button" on:click=apply>
                "Try these weights"
            </button>
            <p class="fine-print">
                "A weight of 0.3 does what 70% label noise does, so this sets the sliders."
            </p>
        })
    };

    view! {
        <Section
            heading="Can you crown any model?"
            id="crowning"
            sentence=Signal::derive(move || auditor.with(crown::sentence))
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
                    <Failure message=move || job.failure() retry=move || auditor.try_again() />
                </div>
                <Show when=move || matches!(*answer.read(), Some((_, Ok(_))))>
                    <ChartCard chart on_pick=auditor.on_pick() />
                </Show>
            </div>
        </Section>
    }
}
