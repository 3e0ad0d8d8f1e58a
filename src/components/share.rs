//! The link to the result on screen.

use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;

use crate::run::Runner;

#[component]
pub fn Share() -> impl IntoView {
    let runner = expect_context::<Runner>();
    move || runner.share_address().map(|address| view! { <LinkBox address label="Send this result to a friend" /> })
}

#[component]
pub fn LinkBox(#[prop(into)] address: Signal<String>, label: &'static str) -> impl IntoView {
    view! { <CopyBox text=address label button="Copy link" id="share-url" /> }
}

/// `id` is its hook for scripts.
#[component]
pub fn CopyBox(text: Signal<String>, label: &'static str, button: &'static str, id: &'static str) -> impl IntoView {
    let input = NodeRef::<Input>::new();
    let told = RwSignal::new(button);
    Effect::watch(move || text.track(), move |(), _, _| told.set(button), false);

    let select = move || input.get_untracked().inspect(|input| input.select());
    let copy = move |_| {
        let Some(input) = select() else { return };
        spawn_local(async move {
            // There is no clipboard on a plain `http:` host, and permission may be refused anywhere.
            let copied = window().is_secure_context()
                && JsFuture::from(window().navigator().clipboard().write_text(&input.value())).await.is_ok();
            told.try_set(if copied { "Copied" } else { "Selected: copy it yourself" });
        });
    };

    view! {
        <div class="share">
            <label class="field">
                {label}
                <input
                    node_ref=input
                    readonly
                    data-testid=id
                    value=text
                    prop:value=text
                    on:focus=move |_| drop(select())
                />
            </label>
            <button type="button" aria-live="polite" on:click=copy>
                {told}
            </button>
        </div>
    }
}
