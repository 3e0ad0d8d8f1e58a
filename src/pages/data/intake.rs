//! The ways in, and what came of the last one.

use goodhart_documents::record::Kind;

use goodhart_import::reading::Input;
use goodhart_protocol::files::{Read as Handed, WriteOwn};
use leptos::html::Textarea;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::ClipboardEvent;

use super::Importer;
use crate::platform::save::Content;
use crate::routes::Page;
use crate::ui::job::{Shared, Status};
use crate::ui::{DataTable, Failure, FilePicker, Progress, RunButton, SaveButton, SaveTable, ShareBox, on_drop};

const PREVIEW: &str = "The top of the board";
const PASTED: &str = "Pasted cells";
const EXAMPLE: (&str, &str) = ("Example with invented scores.csv", include_str!("example.csv"));

/// A button that opens the browser's picker.
#[component]
pub(super) fn Picker(
    label: &'static str,
    #[prop(optional)] folder: bool,
    #[prop(optional)] besides: bool,
    id: &'static str,
) -> impl IntoView {
    let importer = expect_context::<Importer>();
    view! { <FilePicker label id folder take=move |handles| importer.take(handles, besides) /> }
}

#[component]
pub fn Intake() -> impl IntoView {
    let importer = expect_context::<Importer>();
    let (hovering, cells) = (RwSignal::new(false), NodeRef::<Textarea>::new());
    let paste = move |text: String| importer.take_input(Input::new(PASTED, text));

    on_drop(hovering, move |handles| importer.take(handles, false));
    let pasting = window_event_listener_untyped("paste", move |event| {
        let field = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
        let text =
            event.unchecked_ref::<ClipboardEvent>().clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        let is_typing = field.is_some_and(|field| ["INPUT", "TEXTAREA"].contains(&field.tag_name().as_str()));
        text.into_iter().filter(|text| !is_typing && text.trim().contains('\n')).for_each(paste);
    });
    on_cleanup(move || pasting.remove());

    view! {
        <div class="drop" class:hovering=hovering class:drop-used=move || importer.read.read().is_some() data-testid="drop">
            <p class="drop-call">"Drop files, a folder or a zip here"</p>
            <div class="actions">
                <Picker label="Choose files" id="file-input" />
                <Picker label="Choose a folder" folder=true id="folder-input" />
                <Show when=move || importer.read.read().is_some()>
                    <Picker label="Add more files" besides=true id="more-input" />
                </Show>
            </div>
            <p class="fine-print">
                "Tables as CSV, xlsx, Parquet, Markdown, LaTeX, HTML, JSON or YAML, either way round. Output of \
                 lm-evaluation-harness, HELM, Inspect, MTEB, SWE-bench and a dozen other tools. Many files merge into one \
                 board. Votes between two models are rated."
            </p>
            <Show when=move || importer.replaced.read().is_some()>
                <p>
                    "These replaced the files before them. "
                    <button type="button" class="plain" on:click=move |_| importer.merge_replaced()>
                        "Read them together"
                    </button>
                </p>
            </Show>
            <details>
                <summary>"Or paste cells"</summary>
                <label class="field">
                    "Cells from a spreadsheet or a README"
                    <textarea node_ref=cells rows="5" spellcheck="false" data-testid="paste" />
                </label>
                <button
                    type="button"
                    on:click=move |_| cells.get().map(|cells| cells.value()).into_iter().for_each(paste)
                >
                    "Read these cells"
                </button>
            </details>
        </div>
    }
}

#[component]
pub fn Outcome() -> impl IntoView {
    let importer = expect_context::<Importer>();
    let has_board = Memo::new(move |_| importer.read.get().is_some_and(|read| read.board.is_some()));
    let failure = Memo::new(move |_| {
        let is_failed = |read: &Shared<Handed>| !read.reading.holds_other_things() && read.reading.question.is_none();
        let read = || importer.read.get().filter(is_failed)?.reading.error.clone();
        importer.job.failure().or_else(read)
    });
    // One bad file among good ones is an error too, though the others go on.
    let message = move || failure.get().or_else(|| importer.read.get()?.reading.faults());
    let status = Signal::derive(move || match importer.job.status.get() {
        Status::Done if failure.read().is_some() => Status::Failed(String::new()),
        status => status,
    });
    let is_asked = move || importer.read.get().is_some_and(|read| read.reading.question.is_some());
    let text = Signal::derive(move || match (status.get(), importer.saving.get()) {
        (Status::Idle, _) if importer.has_files() => "Reading was cancelled.".into(),
        (Status::Idle, _) => "No files to hand? This one has invented scores.".into(),
        (Status::Running { .. }, _) => "Reading…".into(),
        (Status::Failed(_), _) if has_board.get() => "The board from before is still here.".into(),
        (Status::Failed(_), _) => "There is no board to audit.".into(),
        (Status::Done, _) if is_asked() => "Choose an answer above.".into(),
        (Status::Done, saving) => saving.and_then(Result::ok).unwrap_or_else(|| "Read.".to_owned()),
    });

    // A press while the files are being read is kept for them.
    let pressed = RwSignal::new(false);
    Effect::new(move |_| {
        if pressed.get() && !status.read().is_running() {
            pressed.set(false);
            importer.audit();
        }
    });
    let has_votes = move || importer.record(Kind::Votes).is_some();
    let will_audit =
        move || status.read().is_running() || ((has_board.get() || has_votes()) && status.get() != Status::Idle);
    let label = move || {
        if will_audit() && has_votes() && !has_board.get() {
            "Rate these votes"
        } else if will_audit() {
            "Audit this board"
        } else if importer.has_files() {
            "Read again"
        } else {
            "Try an example"
        }
    };
    let press = move || match (will_audit(), importer.has_files()) {
        (true, _) => pressed.set(true),
        (_, true) => importer.ask(),
        _ => importer.take_input(Input::new(EXAMPLE.0, EXAMPLE.1)),
    };

    let file = move || {
        Callback::new(move |()| {
            let (record, json) = importer.read.get()?.board.clone()?;
            Some((format!("{} board", record.name), Content::made(WriteOwn { json, task: None })))
        })
    };
    let unsaved = move || {
        let cause = importer.saving.get()?.err()?;
        let offer = has_board.get().then(|| {
            view! {
                " It still works until this tab is reloaded, and you can "
                <SaveButton label="save it as a file" ending="json" content=file() />
                "."
            }
        });
        Some(view! {
            <div class="notice notice-error" role="alert" data-testid="unsaved">
                {cause}
                {offer}
            </div>
        })
    };
    let board = move || {
        let ((_, table), query) = importer.look().zip(importer.query())?;
        let link = format!("{}?{query}", Page::Rank.href());
        Some(view! {
            <div class="card stack preview" data-testid="preview">
                <DataTable table=table.clone() label=PREVIEW />
                <SaveTable name=PREVIEW table=Callback::new(move |_| table.clone()) />
                <ShareBox link file=file() />
            </div>
        })
    };

    let per_item = move || {
        let id = importer.record(Kind::Items)?;
        Some(view! {
            <p class="prose" data-testid="per-item">
                "The files have results item by item. "
                <a href=format!("{}?set={id}", Page::Gap.href())>"Is the gap between two models real?"</a>
                " "
                <a href=format!("{}?set={id}", Page::Predict.href())>"Could a few items stand in?"</a>
            </p>
        })
    };
    let votes = move || {
        let href = format!("{}?set={}", Page::Arena.href(), importer.record(Kind::Votes).filter(|_| has_board.get())?);
        Some(view! { <p class="prose">"The files also hold votes. "<a href=href>"Rate them."</a></p> })
    };
    view! {
        <div class="run-bar">
            <RunButton label primary=will_audit press />
            <Progress status text cancel=move || importer.job.cancel() />
        </div>
        <Failure message />
        {unsaved}
        {per_item}
        {votes}
        {board}
    }
}
