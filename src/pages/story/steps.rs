//! What every step has: where it stands in the story, its opening, and the next step.

use leptos::ev::MouseEvent;
use leptos::prelude::*;

use crate::routes::Page;
use crate::ui::glossed;

/// Takes a click on the way to a step, and says whether it has dealt with it.
type Turn = Callback<Page, bool>;

fn follow(turn: Option<Turn>, page: Page) -> impl Fn(MouseEvent) {
    move |event| {
        if !(event.ctrl_key() || event.meta_key()) && turn.is_some_and(|turn| turn.run(page)) {
            event.prevent_default();
        }
    }
}

#[component]
pub fn Steps(#[prop(into)] page: Signal<Page>, #[prop(optional)] turn: Option<Turn>) -> impl IntoView {
    let steps = Page::STORY.map(|step| {
        view! {
            <li>
                <a href=step.href() aria-current=move || (page.get() == step).then_some("step") on:click=follow(turn, step)>
                    <span>{if step == Page::Home { "Cheat" } else { step.name() }}</span>
                </a>
            </li>
        }
    });
    view! {
        <ol class="story-steps" aria-label="The story’s six steps">
            {steps}
        </ol>
    }
}

#[component]
pub fn Opening(#[prop(into)] page: Signal<Page>, #[prop(into)] lede: Signal<&'static str>) -> impl IntoView {
    view! {
        <h1 tabindex="-1">{move || page.get().question()}</h1>
        <p class="lede">{move || glossed(lede.get())}</p>
    }
}

/// What weakens a step's result, or explains it more cheaply.
#[component]
pub fn Control(#[prop(into)] text: Signal<Option<String>>) -> impl IntoView {
    move || {
        let text = text.get()?;
        Some(view! { <p class="control" data-testid="control"><b>"The control. "</b>{glossed(&text)}</p> })
    }
}

/// The next step once this one is `done`, with any `query` for it, and the `full` page of its experiment.
#[component]
pub fn NextStep(
    #[prop(into)] page: Signal<Page>,
    done: Signal<bool>,
    full: Signal<String>,
    #[prop(optional, into)] query: Signal<String>,
    #[prop(optional)] turn: Option<Turn>,
) -> impl IntoView {
    let next = move || {
        let next = Page::STORY.into_iter().skip_while(|&step| step != page.get()).nth(1).filter(|_| done.get())?;
        Some(view! {
            <a class="button primary" data-testid="next" href=format!("{}{}", next.href(), query.get()) on:click=follow(turn, next)>
                {format!("Next: {}", next.name().to_lowercase())}
            </a>
        })
    };
    view! {
        <div class="actions next-step">
            {next} <a data-testid="full" href=full>
                "Open the full page, with all its controls"
            </a>
        </div>
    }
}
