//! What a teacher hands out: a link, its QR code, and a file.

use goodhart_classroom::lesson::Lesson;
use goodhart_classroom::qr::{Code, MOST_BYTES};
use goodhart_words::thousands;
use leptos::prelude::*;

use crate::platform::save::Content;
use crate::routes::Page;
use crate::ui::{Failure, LinkBox, SaveButton};

/// `what` names the link in a sentence, and `instead` says what to do if it is too long.
#[component]
pub fn QrCode(address: Signal<String>, what: &'static str, instead: &'static str) -> impl IntoView {
    let large = RwSignal::new(false);
    move || {
        let Some(code) = Code::new(&address.read()) else {
            let [length, most] = [address.read().len(), MOST_BYTES].map(|number| thousands(number as u32));
            return view! {
                <p class="notice" role="status" data-testid="too-long">
                    {format!(
                        "This {what} is too long for a QR code: its link has {length} characters, and a code holds {most}. {instead}",
                    )}
                </p>
            }
            .into_any();
        };
        let (side, path, is_dense) = (code.side, code.path.clone(), code.is_dense());
        let file = Callback::new(move |()| Some((format!("{what} QR code"), Content::text(code.svg()))));
        view! {
            <div class="qr" class:large=large>
                <svg
                    role="img"
                    aria-label=format!("A QR code of the link to this {what}")
                    data-testid="qr"
                    viewBox=format!("0 0 {side} {side}")
                >
                    <path d=path />
                </svg>
                <div class="saves">
                    <button type="button" class="plain" on:click=move |_| large.update(|large| *large = !*large)>
                        {move || if large.get() { "Show it small" } else { "Show it large" }}
                    </button>
                    <SaveButton label="Save the QR code" ending="svg" content=file />
                </div>
                {is_dense.then(|| view! { <p class="fine-print">"This code is dense, so show it large."</p> })}
            </div>
        }
        .into_any()
    }
}

/// A shipped lesson has a short link, by its `id`.
#[component]
pub fn LessonHandout(
    lesson: Signal<Lesson>,
    #[prop(optional_no_strip)] id: Option<&'static str>,
    #[prop(optional)] offers_start: bool,
) -> impl IntoView {
    let query = Memo::new(move |_| match id {
        Some(id) => Ok(format!("id={id}")),
        None => lesson.read().pack().map(|data| format!("data={data}")).map_err(|error| error.to_string()),
    });
    let address = Signal::derive(move || Page::Lesson.address(query.read().as_deref().unwrap_or_default()));
    let file =
        Callback::new(move |()| Some(lesson.with(|it| (format!("{} lesson", it.name()), Content::text(it.to_json())))));
    view! {
        <div class="card handout">
            <div class="stack">
                <Failure message=move || query.get().err() />
                <Show when=move || query.read().is_ok()>
                    <LinkBox address label=if id.is_some() { "The lesson’s link" } else { "The lesson’s link. It holds every step and note." } />
                </Show>
                <div class="actions">
                    <Show when=move || offers_start && query.read().is_ok()>
                        <a class="button primary" href=address>
                            "Start the lesson"
                        </a>
                    </Show>
                    <SaveButton label="Save the lesson as a file" ending="json" content=file />
                </div>
            </div>
            <Show when=move || query.read().is_ok()>
                <QrCode address what="lesson" instead="Hand out the link or the file." />
            </Show>
        </div>
    }
}
