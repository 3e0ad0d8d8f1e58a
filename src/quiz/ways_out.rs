//! A result's ways out: the other pages, a file, and a link.

use goodhart_charts::saving::Request;
use goodhart_formats::link::form::Form;
use goodhart_formats::link::test as link;
use goodhart_formats::suite;
use goodhart_protocol::files::{Choices, Input, Kept, Kind, Read as Handed};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Exam;
use crate::components::{Failure, LinkBox, SaveButton};
use crate::route::Page;
use crate::save::{self, Content};
use crate::{site, store, worker};

/// Keeps a file and opens it on a page, under the key `id`. Without storage, the link itself carries it.
pub async fn open(page: Page, id: &str, kept: Kept) -> Result<(), String> {
    let data = match store::add(&kept).await {
        Ok(_) => String::new(),
        Err(_) => format!("&data={}", save::make(&Request::Pack(kept.1)).await?),
    };
    page.open(&format!("{id}={}{data}", kept.0.id));
    Ok(())
}

#[component]
pub fn WaysOut() -> impl IntoView {
    let (exam, error, packed) =
        (expect_context::<Exam>(), RwSignal::new(None::<String>), RwSignal::new(None::<String>));
    let export = move || {
        let (suite, setup) = (exam.suite.get(), exam.setup.get());
        let dialects: Vec<_> = setup
            .models
            .iter()
            .map(|it| exam.dialects.read_value().get(&it.key()).copied().unwrap_or_default())
            .collect();
        (
            format!("{} results", suite.title),
            suite::results(&exam.paper.get(), (&suite, &setup, &exam.answers.read()), &dialects),
        )
    };
    let onward = move |page: Page| {
        let (title, json) = export();
        spawn_local(async move {
            let opened = async {
                let request = Request::Read {
                    files: vec![Input::new(format!("{}.json", title.replace('/', " ")), json)],
                    choices: Choices::default(),
                };
                let read: Handed = worker::once(&site::manifest().files_worker, &request)
                    .await
                    .map_err(|fault| format!("The files worker {fault}"))?;
                let both = read.board.zip(read.records.into_iter().find(|kept| kept.0.kind == Kind::Items));
                let (board, items) = both.ok_or("No answer has a mark yet.")?;
                if page == Page::Gap {
                    return open(page, "set", items).await;
                }
                store::add(&items).await.ok();
                open(page, "board", board).await
            };
            error.try_set(opened.await.err());
        });
    };

    let wanted = RwSignal::new(false);
    Effect::new(move || {
        let suite = exam.suite.get();
        packed.set(None);
        if wanted.get() {
            spawn_local(async move {
                let code = save::make(&Request::Pack(suite::keep(&suite).1)).await;
                if wanted.try_get_untracked() == Some(true) && exam.suite.get_untracked() == suite {
                    error.set(code.map(|code| packed.set(Some(code))).err());
                }
            });
        }
    });
    let address = Signal::derive(move || {
        let form = Form::new(link::FIELDS).with("data", &packed.get().unwrap_or_default());
        Page::Test.address(&form.with("result", &link::encode(&exam.scores.read())).write())
    });
    let has_scores = Memo::new(move |_| exam.scores.read().has_begun());
    view! {
        <div class="actions">
            <Show when=move || has_scores.get()>
                <button type="button" on:click=move |_| onward(Page::Rank)>
                    "Open as a leaderboard"
                </button>
                <button type="button" on:click=move |_| onward(Page::Gap)>
                    "Compare two models item by item"
                </button>
            </Show>
            <SaveButton
                label="Export the answers and settings"
                ending="json"
                content=Callback::new(move |()| Some(export()).map(|(title, json)| (title, Content::Text(json))))
            />
        </div>
        <Show when=move || has_scores.get()>
            <LinkBox address label="A link with the scores and the models’ names" />
            <label class="check">
                <input type="checkbox" bind:checked=wanted />
                "Put the questions and their right answers in the link too, which makes them less private"
            </label>
        </Show>
        <Failure message=error />
    }
}
