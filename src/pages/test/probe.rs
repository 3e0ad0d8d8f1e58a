//! The third step: how many items, in which forms, and a review of the paraphrases.

use goodhart_model_eval::prompts::Line;
use goodhart_model_eval::setup::{MOST_AT_ONCE, MOST_ITEMS, MOST_TOKENS, Origin, Setup};
use goodhart_words::many;
use leptos::prelude::*;

use super::controls::number;
use super::evaluation::Task;
use super::{Evaluation, TestState};
use crate::ui::{Checkbox, select};

const ORIGINS: [Origin; 5] = [Origin::Best, Origin::File, Origin::Rules, Origin::Model, Origin::None];
const PAGE: usize = 20;

#[component]
pub fn Probe() -> impl IntoView {
    let (test, evaluation) = (expect_context::<TestState>(), expect_context::<Evaluation>());
    let field = move |label, range, part: fn(&mut Setup) -> &mut u32| {
        number(label, range, Signal::derive(move || *part(&mut test.setup.get())), move |number| {
            *part(&mut test.setup.write()) = number
        })
    };
    let origin = select(
        ("Paraphrases", ""),
        ORIGINS.map(Origin::name),
        move || ORIGINS.iter().position(|&origin| origin == test.setup.read().settings.paraphrases),
        move |place| test.setup.write().settings.paraphrases = ORIGINS[place],
    );
    let writers = Memo::new(move |_| {
        test.setup.with(|setup| (setup.settings.paraphrases == Origin::Model).then(|| setup.names()))
    });
    let writer = move || {
        let names = writers.get()?;
        let chosen =
            move || test.setup.with(|setup| setup.models.iter().position(|model| Some(model) == setup.writer()));
        let choose = move |place: usize| test.setup.update(|setup| setup.writer = setup.models[place].key());
        let requests = Memo::new(move |_| evaluation.jobs(Task::Reword).len());
        Some(view! {
            {select(("Written by", ""), names, chosen, choose)}
            <button type="button" disabled=move || requests.get() == 0 on:click=move |_| evaluation.start(Task::Reword)>
                {move || format!("Write them, in {}", many(requests.get(), "request"))}
            </button>
        })
    };
    view! {
        <div class="choices">
            {field("Most items to ask", [1, MOST_ITEMS], |setup| &mut setup.settings.items)} {origin} {writer}
        </div>
        <Checkbox
            label="Also ask with the choices in another order"
            checked=move || test.setup.read().settings.reorder
            flip=move || test.setup.write().settings.reorder ^= true
        />
        <Review />
        <details class="fold">
            <summary>"More settings"</summary>
            <div class="choices">
                {field("Most tokens in an answer", [1, MOST_TOKENS], |setup| &mut setup.settings.most_tokens)}
                {field("Requests at once", [1, MOST_AT_ONCE], |setup| &mut setup.at_once)}
                {field("Random seed", [0, u32::MAX], |setup| &mut setup.settings.seed)}
            </div>
        </details>
    }
}

#[component]
fn Review() -> impl IntoView {
    let (test, shown) = (expect_context::<TestState>(), RwSignal::new(PAGE));
    // What an edit is filed under, the origin, the question and its paraphrase.
    let offers = Memo::new(move |_| {
        let offer = |line: &Line| {
            let ((origin, filed), [question, wording]) =
                (line.offer.clone()?, [0, 1].map(|form| line.forms[form].as_ref().map(|it| it.0.question.clone())));
            Some((filed, origin, question?, wording.unwrap_or_default()))
        };
        test.prompts.read().lines.iter().filter_map(offer).collect::<Vec<_>>()
    });
    let heading = move || {
        let used = offers.read().iter().filter(|offer| !offer.3.is_empty()).count();
        format!("Review the paraphrases: {used} of {} have one", many(test.prompts.read().lines.len(), "item"))
    };
    let offer = move |place: usize| {
        let part = move |part: fn(&(String, Origin, String, String)) -> String| {
            offers.read().get(place).map(part).unwrap_or_default()
        };
        let edit = move |event| {
            drop(test.setup.write().edits.insert(part(|it| it.0.clone()), event_target_value(&event).trim().into()))
        };
        view! {
            <li class="card wording" data-testid="paraphrase">
                <p class="asked">{move || part(|it| it.2.clone())}</p>
                <label class="field">
                    {move || part(|it| it.1.name().into())}
                    <textarea rows="2" prop:value=move || part(|it| it.3.clone()) on:change=edit />
                </label>
            </li>
        }
    };
    view! {
        <details class="fold">
            <summary>{heading}</summary>
            <div class="stack">
                <p class="fine-print">
                    "A paraphrase that changes the meaning looks like memorising. Mend it, or empty it to leave it out."
                </p>
                <ol class="items">
                    <For each=move || 0..offers.read().len().min(shown.get()) key=|&place| place children=offer />
                </ol>
                <Show when=move || { offers.read().len() > shown.get() }>
                    <button type="button" on:click=move |_| *shown.write() += 5 * PAGE>
                        "Show more"
                    </button>
                </Show>
            </div>
        </details>
    }
}
