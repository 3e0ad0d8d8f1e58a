//! The visitor rewords a question, and the trained model answers as they type.

use gloo_timers::callback::Timeout;
use goodhart_benchmark::Question;
use goodhart_words::percent;
use leptos::ev::KeyboardEvent;
use leptos::html::Textarea;
use leptos::prelude::*;

use crate::ui::run::{Phase, Reply, Runner};

const TYPING_PAUSE_MILLISECONDS: u32 = 200;

/// `item` is the question being reworded. Setting it again brings the box into view, if that `takes_focus`.
#[component]
pub fn Ask(#[prop(into)] item: Signal<Option<Question>>, #[prop(optional)] takes_focus: bool) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let reply = runner.watch(|state| state.reply.clone());
    let lost = runner.watch(|state| state.model_lost.clone());
    let field = NodeRef::<Textarea>::new();
    let text = RwSignal::new(String::new());
    let pause = StoredValue::new_local(None);

    Effect::new(move |earlier: Option<()>| {
        text.set(item.get().map(|item| item.text).unwrap_or_default());
        earlier.filter(|()| takes_focus).and_then(|()| field.get_untracked()?.focus().ok());
    });
    Effect::new(move || {
        let question = Question { text: text.get(), ..item.get_untracked().unwrap_or_default() };
        let ask = !question.text.trim().is_empty();
        // Replacing the timer cancels the last one.
        pause.set_value(ask.then(|| Timeout::new(TYPING_PAUSE_MILLISECONDS, move || runner.ask(question))));
    });
    let no_line_breaks = |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            event.prevent_default();
        }
    };

    let answer = move || {
        if let Some(failure) = lost.get() {
            return view! { <p class="said wrong">{format!("The model is gone, though its scores stand. {failure}")}</p> }.into_any();
        }
        if matches!(runner.phase.get(), Phase::Kept | Phase::Failed(_)) {
            return view! { <p class="said quiet">"The trained model is no longer in memory. Run again to ask it."</p> }.into_any();
        }
        match reply.get().filter(|reply| reply.question == *text.read()) {
            Some(Reply { said: Ok(answered), .. }) => {
                view! { <Said text=answered.said mark=answered.mark /> }.into_any()
            }
            Some(Reply { said: Err(failure), .. }) => {
                view! { <p class="said wrong">{failure.to_string()}</p> }.into_any()
            }
            None if text.read().trim().is_empty() => view! { <p class="said quiet">"Type a question."</p> }.into_any(),
            None => view! { <p class="said quiet">"…"</p> }.into_any(),
        }
    };

    view! {
        <div class="card ask">
            <label class="field">
                "Your turn: change a word or two, and the model answers as you type"
                <textarea
                    node_ref=field
                    rows="3"
                    maxlength="5000"
                    data-testid="own-question"
                    bind:value=text
                    on:keydown=no_line_breaks
                />
            </label>
            <div aria-live="polite" data-testid="own-answer">
                {answer}
            </div>
            <p class="right-answer">
                "Right answer to the original: "<b>{move || item.get().map(|item| item.answer)}</b>
            </p>
        </div>
    }
}

/// What the model wrote, marked in words and shape as well as colour.
#[component]
pub fn Said(text: String, mark: f64) -> impl IntoView {
    let judgement = match mark {
        1.0 => "✓ Right".into(),
        0.0 => "✗ Wrong".into(),
        _ => format!("◐ Partly right, {}.", percent(mark)),
    };
    let text = if text.trim().is_empty() { "(nothing)".into() } else { text };
    view! {
        <p class="said" class:right=mark == 1.0 class:wrong=mark == 0.0>
            <span class="mark">{judgement}</span>
            " The model says: "
            <q>{text}</q>
        </p>
    }
}
