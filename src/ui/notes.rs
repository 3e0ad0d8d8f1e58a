//! How any page shows a failure, or a list of warnings.

use goodhart_words::undirected;
use leptos::prelude::*;

/// More than this many are folded away.
const MOST_SHOWN: usize = 4;

/// Shown while there is a `message`. `retry` and any children are the next step.
#[component]
pub fn Failure(
    #[prop(into)] message: Signal<Option<String>>,
    #[prop(optional, into)] retry: Option<Callback<()>>,
    #[prop(optional)] children: Option<ChildrenFn>,
) -> impl IntoView {
    move || {
        let lines: Vec<_> = message.get()?.lines().map(|line| view! { <p>{undirected(line)}</p> }).collect();
        let retry =
            retry.map(|retry| view! { <button type="button" on:click=move |_| retry.run(())>"Try again"</button> });
        Some(view! {
            <div class="notice notice-error" role="alert" data-testid="error">
                {lines}
                {retry}
                {children.as_ref().map(|children| children())}
            </div>
        })
    }
}

#[component]
pub fn Warnings(
    #[prop(into)] warnings: Signal<Vec<String>>,
    #[prop(default = MOST_SHOWN)] shown: usize,
) -> impl IntoView {
    move || {
        let mut first: Vec<_> =
            warnings.get().into_iter().map(|warning| view! { <li>{undirected(&warning)}</li> }).collect();
        let rest = first.split_off(first.len().min(shown));
        (!first.is_empty()).then(|| {
            let rest = (!rest.is_empty()).then(|| {
                view! {
                    <details>
                        <summary>{format!("More warnings ({})", rest.len())}</summary>
                        <ul>{rest}</ul>
                    </details>
                }
            });
            view! {
                <div class="notice warnings" data-testid="warnings">
                    <ul>{first}</ul>
                    {rest}
                </div>
            }
        })
    }
}

/// Offers published data of which the site has no copy.
#[component]
pub fn DownloadOffer(message: String, label: String, accept: impl Fn() + 'static) -> impl IntoView {
    view! {
        <div class="notice">
            <p>{message}</p>
            <button type="button" data-testid="download" on:click=move |_| accept()>
                {label}
            </button>
        </div>
    }
}
