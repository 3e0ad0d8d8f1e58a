//! Checks of the benchmark itself, and its overlap with training text.

use std::collections::VecDeque;

use goodhart_charts::quiz;
use goodhart_charts::words::percent;
use goodhart_quiz::Request;
use goodhart_quiz::check::Checks as Found;
use goodhart_quiz::overlap::{Overlap, Passage};
use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::Exam;
use super::controls::select;
use crate::components::Failure;
use crate::data::files::{self, Handle};
use crate::job::Job;
use crate::site;

const LENGTHS: [usize; 3] = [5, 8, 13];
const PIECE_BYTES: f64 = 4e6;

#[component]
pub fn Checks() -> impl IntoView {
    let (exam, job) = (expect_context::<Exam>(), Job::<Found>::new(site::manifest().quiz_worker));
    let lines = RwSignal::new(Vec::<(bool, String)>::new());
    Effect::new(move || {
        let suite = exam.suite.get();
        let marked = suite.items.iter().filter(|entry| !suite.is_open(entry)).count();
        lines.set(Vec::new());
        job.ask(&Request::Check(suite.plain_items()), move |found| lines.set(quiz::checks(&found, marked)));
    });
    let heading = move || match (lines.read().len(), lines.read().iter().filter(|line| line.0).count()) {
        (0, _) => "Check the benchmark itself".into(),
        (_, 0) => "Check the benchmark itself: no faults found".into(),
        (_, faults) => format!("Check the benchmark itself: {faults} to look at"),
    };
    let line = |(is_fault, text): (bool, String)| {
        view! {
            <li>
                <b>{if is_fault { "Look: " } else { "Fine. " }}</b>
                {text}
            </li>
        }
    };
    view! {
        <details class="fold" data-testid="checks">
            <summary>{heading}</summary>
            <div class="stack">
                <ul class="prose typed">{move || lines.get().into_iter().map(line).collect_view()}</ul>
                <Failure message=Signal::derive(move || {
                    job.status.get().fault().map(|fault| format!("The checking worker {fault}"))
                }) />
                <TrainingText />
            </div>
        </details>
    }
}

/// Feeds files to the worker a piece at a time, each when it has finished the last.
#[derive(Clone, Copy)]
struct Feeder {
    job: Job<Option<Overlap>>,
    /// Each file that is left, and how much of the first has been read.
    files: StoredValue<(VecDeque<File>, f64), LocalStorage>,
    /// Counts searches, so that a slow read can tell that it was overtaken.
    turn: StoredValue<u32>,
    /// Bytes read, and in all.
    progress: RwSignal<Option<[f64; 2]>>,
    found: RwSignal<Option<Result<Overlap, String>>>,
}

impl Feeder {
    fn stop(self, found: Option<Result<Overlap, String>>) {
        *self.turn.write_value() += 1;
        self.job.cancel();
        self.progress.set(None);
        self.found.set(found);
    }

    fn next(self) {
        let (turn, (files, from)) = (self.turn.get_value(), self.files.get_value());
        let Some(file) = files.front().cloned() else {
            return self.job.ask(&Request::Finish, move |found| self.stop(found.map(Ok)));
        };
        let (to, name) = (file.size().min(from + PIECE_BYTES), file.name());
        spawn_local(async move {
            let bytes = async { JsFuture::from(file.slice_with_f64_and_f64(from, to)?.array_buffer()).await }.await;
            if self.turn.try_get_value() != Some(turn) {
                return;
            }
            let bytes = match bytes.map(|buffer| Uint8Array::new(&buffer).to_vec()) {
                Err(_) => return self.stop(Some(Err(format!("{name} could not be opened.")))),
                Ok(bytes) if from == 0.0 && !goodhart_quiz::overlap::is_text(&bytes) => {
                    return self.stop(Some(Err(format!(
                        "{name} is not plain text. Unpack it, or save it as UTF-8 text or JSON Lines."
                    ))));
                }
                Ok(bytes) => bytes,
            };
            let last = to >= file.size();
            self.files.set_value((files.into_iter().skip(last.into()).collect(), if last { 0.0 } else { to }));
            self.progress.update(|progress| progress.iter_mut().for_each(|[done, _]| *done += to - from));
            self.job.ask(&Request::Read { bytes, file: name, last }, move |_| self.next());
        });
    }
}

#[component]
fn TrainingText() -> impl IntoView {
    let (exam, length) = (expect_context::<Exam>(), RwSignal::new(1));
    let feeder = Feeder {
        job: Job::new(site::manifest().quiz_worker),
        files: StoredValue::new_local(Default::default()),
        turn: StoredValue::new(0),
        progress: RwSignal::new(None),
        found: RwSignal::new(None),
    };
    let chosen = RwSignal::new_local(Vec::<File>::new());
    Effect::new(move || {
        let (files, length, suite) = (chosen.get(), LENGTHS[length.get()], exam.suite.get());
        feeder.stop(None);
        if !files.is_empty() {
            feeder.progress.set(Some([0.0, files.iter().map(|file| file.size()).sum()]));
            feeder.files.set_value((files.into(), 0.0));
            feeder.job.ask(&Request::Begin { items: suite.plain_items(), length }, move |_| feeder.next());
        }
    });
    let take = move |handles: Vec<Handle>| chosen.set(handles.into_iter().filter_map(Handle::file).collect());
    let dropped = move |event: leptos::ev::DragEvent| {
        // Or the window would take it for questions.
        event.stop_propagation();
        event.prevent_default();
        take(files::picked(event.data_transfer().and_then(|transfer| transfer.files())));
    };
    let passage =
        move |(place, share, Passage { file, parts: [before, matched, after], .. }): (usize, f64, Passage)| {
            let question = exam.suite.read_untracked().items.get(place).map(|entry| entry.question.clone());
            view! {
                <li class="card wording" data-testid="passage">
                    <p class="asked">
                        <b>{format!("Item {}, {} of its runs. ", place + 1, percent(share))}</b>
                        {question}
                    </p>
                    <p class="quoted" tabindex="0">
                        {format!("{file}: …{before}")}
                        <mark>{matched}</mark>
                        {after}
                        "…"
                    </p>
                </li>
            }
        };
    let found = move || {
        let found = feeder.found.get()?.ok()?;
        let cut = (found.counts[2] > found.worst.len())
            .then(|| format!(" The {} most affected are shown.", found.worst.len()));
        Some(view! {
            <p class="prose" data-testid="overlap">
                {quiz::overlap(&found)}
                {cut}
            </p>
            <ol class="items">{found.worst.into_iter().map(passage).collect_view()}</ol>
        })
    };
    let fault = move || feeder.job.status.get().fault().map(|fault| format!("The checking worker {fault}"));
    let progress = move || {
        let [done, all] = feeder.progress.get().filter(|_| fault().is_none())?;
        Some(view! {
            <div class="actions">
                <progress max=all.max(1.0) value=done aria-label="Reading the text" />
                <button type="button" class="plain" on:click=move |_| chosen.set(Vec::new())>
                    "Cancel"
                </button>
            </div>
        })
    };
    let names = LENGTHS.map(|length| format!("{length} words in a row")).into();
    view! {
        <div class="drop" on:drop=dropped>
            <p class="prose">
                "Were the questions in a model’s training text? Drop some here, of any size. It is read a piece at a time, in this tab."
            </p>
            <div class="actions">
                {files::button("Choose training text", "text-input", take)}
                {select(
                    ("A match is", String::new()),
                    names,
                    move || Some(length.get()),
                    move |place| length.set(place),
                )}
            </div>
        </div>
        {progress}
        <Failure message=Signal::derive(move || fault().or_else(|| feeder.found.get()?.err())) />
        {found}
    }
}
