//! The ways out: a link, a report, and the board as a file.

use goodhart_charts::saving::Request;
use goodhart_charts::words::thousands;
use goodhart_formats::board::own_id;
use goodhart_protocol::files::{Kind, Record};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Study;
use super::load::{Loaded, Origin};
use crate::components::{LinkBox, SaveButton};
use crate::save::Content;
use crate::store;

/// Chat and mail programs cut or refuse links past about this length.
const LONGEST_SAFE_LINK: usize = 2000;

#[component]
pub fn Sharing() -> impl IntoView {
    let study = expect_context::<Study>();
    let loaded = Memo::new(move |_| study.case.get().map(|case| case.loaded.clone()));
    let address = Memo::new(move |_| study.share_address());
    let report = move |as_page| {
        Callback::new(move |()| {
            let case = study.case.get()?;
            let (board, scores, audit) = (case.loaded.json.clone(), case.scores.clone(), Box::new(case.audit.clone()));
            let request = Request::Report { board, scores, audit, as_page };
            Some((format!("{} audit", case.loaded.snapshot.about.title), Content::Made(request)))
        })
    };
    let file = move || {
        Callback::new(move |()| {
            loaded.get().map(|it| (format!("{} board", it.snapshot.about.title), Content::Text(it.json.clone())))
        })
    };

    move || {
        let loaded = loaded.get()?;
        let refusal = if let Origin::Own(Err(cause)) = &loaded.origin { Some(cause.clone()) } else { None };
        let label = if refusal.is_some() { "A link for this browser only" } else { "A link to exactly this view" };
        let keep = matches!(loaded.origin, Origin::Link(_)).then(|| view! { <Keep loaded /> });
        Some(view! {
            <div class="stack sharing">
                <LinkBox address label />
                <LongLink length=Signal::derive(move || address.read().len()) refusal file=file() />
                <div class="saves">
                    "Save the audit as" <SaveButton label="HTML" ending="html" content=report(true) />
                    <SaveButton label="JSON" ending="json" content=report(false) /> "or"
                    <SaveButton label="the board as a file" ending="json" content=file() /> {keep}
                </div>
            </div>
        })
    }
}

/// Warns of a link that may not arrive whole, or says why there is none, and offers the file.
#[component]
pub fn LongLink(
    length: Signal<usize>,
    refusal: Option<String>,
    file: Callback<(), Option<(String, Content)>>,
) -> impl IntoView {
    let is_long = Memo::new(move |_| length.get() > LONGEST_SAFE_LINK);
    move || {
        let refusal = refusal.clone();
        (is_long.get() || refusal.is_some()).then(|| {
            let too_long = move || {
                format!(
                    "This link has {} characters, which is too long for many chat and mail programs.",
                    thousands(length.get() as u32)
                )
            };
            view! {
                <div class="notice" data-testid="long-link">
                    {move || refusal.clone().unwrap_or_else(too_long)}
                    " A file is safer, and opens on the data page: "
                    <SaveButton label="save the file" ending="json" content=file />
                </div>
            }
        })
    }
}

/// A board from a link is kept only when the visitor says so.
#[component]
fn Keep(loaded: crate::job::Shared<Loaded>) -> impl IntoView {
    let told = RwSignal::new(None::<String>);
    let keep = move |_| {
        let Loaded { snapshot, json, .. } = &*loaded;
        let id = own_id(json);
        let summary = format!("From a link: {} models", thousands(snapshot.board.models().len() as u32));
        let kept = (
            Record { id, kind: Kind::Board, name: snapshot.about.title.clone(), summary, saved: String::new() },
            json.clone(),
        );
        spawn_local(async move {
            let outcome = store::add(&kept).await;
            told.try_set(Some(
                outcome
                    .map_or_else(|cause| format!("It was not saved: {cause}."), |_| "It is on your data page.".into()),
            ));
        });
    };
    view! {
        <button type="button" class="plain" on:click=keep>
            "Keep it in this browser"
        </button>
        <span role="status">{told}</span>
    }
}
