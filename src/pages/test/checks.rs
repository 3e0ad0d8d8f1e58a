//! Checks of the benchmark itself, and its overlap with training text.

use goodhart_model_eval::overlap::{Overlap, Passage};
use goodhart_protocol::compute::CheckItems;
use goodhart_protocol::files::{BeginSearch, EndSearch, Search};
use goodhart_reports::model_eval;
use goodhart_words::percent;
use leptos::prelude::*;
use web_sys::File;

use super::TestState;
use crate::platform::files::{self, Handle};
use crate::ui::job::Job;
use crate::ui::{Failure, FilePicker, Progress, select};

const LENGTHS: [usize; 3] = [5, 8, 13];
const PIECE_BYTES: f64 = 4e6;

#[component]
pub fn Checks() -> impl IntoView {
    let (test, job) = (expect_context::<TestState>(), Job::new());
    let lines = RwSignal::new(Vec::<(bool, String)>::new());
    Effect::new(move || {
        let suite = test.suite.get();
        let marked = suite.items.iter().filter(|entry| !suite.is_open(entry)).count();
        lines.set(Vec::new());
        job.ask(CheckItems { items: suite.plain_items() }, move |found| lines.set(model_eval::checks(&found, marked)));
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
                <Failure message=move || job.failure() />
                <TrainingText />
            </div>
        </details>
    }
}

/// Feeds files to the worker a piece at a time, each when it has finished the last.
async fn search(job: Job, begin: BeginSearch, files: Vec<File>) -> Result<Overlap, String> {
    let (all, mut done) = (files.iter().map(|file| file.size()).sum::<f64>(), 0.0);
    job.call(begin).await?;
    for file in files {
        let (name, pieces) = (file.name(), (file.size() / PIECE_BYTES).ceil() as u32);
        for place in 0..pieces {
            let from = f64::from(place) * PIECE_BYTES;
            let bytes = async { files::bytes(&file.slice_with_f64_and_f64(from, from + PIECE_BYTES).ok()?).await };
            let bytes = bytes.await.ok_or_else(|| format!("{name} could not be opened."))?;
            done += bytes.len() as f64;
            if !job.call(Search { bytes: bytes.into(), file: name.clone(), is_last: place + 1 == pieces }).await? {
                return Err(format!("{name} is not plain text. Unpack it, or save it as UTF-8 text or JSON Lines."));
            }
            job.progress((done / all) as f32);
        }
    }
    job.call(EndSearch {}).await
}

#[component]
fn TrainingText() -> impl IntoView {
    let (test, length) = (expect_context::<TestState>(), RwSignal::new(1));
    let (job, found) = (Job::new(), RwSignal::new(None::<Overlap>));
    let chosen = RwSignal::new_local(Vec::<File>::new());
    Effect::new(move || {
        let (files, length, suite) = (chosen.get(), LENGTHS[length.get()], test.suite.get());
        job.cancel();
        found.set(None);
        if !files.is_empty() {
            let begin = BeginSearch { items: suite.plain_items(), length };
            job.run(async move { search(job, begin, files).await.map(|overlap| found.set(Some(overlap))) });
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
            let question = test.suite.read_untracked().items.get(place).map(|entry| entry.question.clone());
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
        let found = found.get()?;
        let cut = (found.counts[2] > found.worst.len())
            .then(|| format!(" The {} most affected are shown.", found.worst.len()));
        Some(view! {
            <p class="prose" data-testid="overlap">
                {model_eval::overlap(&found)}
                {cut}
            </p>
            <ol class="items">{found.worst.into_iter().map(passage).collect_view()}</ol>
        })
    };
    let cancel = Callback::new(move |()| chosen.set(Vec::new()));
    let names = LENGTHS.map(|length| format!("{length} words in a row"));
    let lengths = select(("A match is", ""), names, move || Some(length.get()), move |place| length.set(place));
    view! {
        <div class="drop" on:drop=dropped>
            <p class="prose">
                "Were the questions in a model’s training text? Drop some here, of any size. It is read a piece at a time, in this tab."
            </p>
            <div class="actions">
                <FilePicker label="Choose training text" id="text-input" take />
                {lengths}
            </div>
        </div>
        <Show when=move || job.is_running()>
            <Progress status=job.status text="Reading the text…".to_owned() cancel id="overlap-state" />
        </Show>
        <Failure message=move || job.failure() />
        {found}
    }
}
