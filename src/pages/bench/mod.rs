//! `#/bench`: the reference step, timed on the visitor's device.

mod stopwatch;

use goodhart_experiments::ENGINE_VERSION;
use goodhart_experiments::keys::DEVICE;
use goodhart_experiments::speed::link::{SHAPE, STEPS};
use goodhart_experiments::speed::report::{account, describe};
use goodhart_experiments::speed::step::{Shape, Timing};
use leptos::prelude::*;

use self::stopwatch::Stopwatch;
use crate::routes::Page;
use crate::ui::job::Status;
use crate::ui::{
    Charts, Failure, LinkBox, Progress, Prose, RunButton, Select, Sentence, StatusLine, TextField, Warnings, named,
};

const BEFORE: &str = "Time one step of training a small transformer, on the CPU and on WebGPU. The site then picks the \
    quicker of them for each experiment, and can tell you how long it will take.";

const SHARED: &str = "A shared result: it comes from the link, and from its sender’s device.";

pub fn page(query: String) -> impl IntoView {
    let watch = Stopwatch::open(&query);
    let measurement = Memo::new(move |_| watch.measurement());
    let told = Memo::new(move |_| account(watch.form.read().value(SHAPE), &measurement.get()?.timings));
    let best = move || Timing::best(&measurement.get()?.timings);
    let is_shared = move || watch.job.status.get() == Status::Idle && measurement.read().is_some();
    let text = Signal::derive(move || match watch.job.status.get() {
        Status::Idle => "It takes a few seconds. Close what else is busy.".to_owned(),
        Status::Running { .. } => format!("Timing {}…", watch.device.get().name()),
        Status::Done => "Timed in this tab.".into(),
        Status::Failed(_) => "The timing failed.".into(),
    });
    let label = move || match watch.job.status.get() {
        _ if !watch.form.read().errors().is_empty() => "Use the defaults instead",
        _ if is_shared() => "Reproduce",
        Status::Running { .. } => "Start over",
        Status::Done => "Time it again",
        _ => "Time this device",
    };
    let failure =
        Signal::derive(move || watch.job.failure().or(watch.form.read().errors().first().map(ToString::to_string)));
    let value = move |key| Signal::derive(move || watch.form.read().get(key).to_owned());
    let set = move |key| Callback::new(move |text: String| watch.set(key, &text));
    let choice =
        move |key, names: &[&str]| view! { <Select key options=named(key, names) chosen=value(key) set=set(key) /> };
    let shapes = [Shape::Reference, Shape::Wide, Shape::Long].map(describe);
    let progress = move || view! { <Progress status=watch.job.status text cancel=move || watch.cancel() /> };
    let provenance = move || {
        let (best, measurement) = best().zip(measurement.get())?;
        let adapter = Some(measurement.adapter).filter(|name| !name.is_empty());
        let (steps, losses): (Vec<_>, Vec<_>) = watch.laps.get_untracked().into_iter().unzip();
        let engine = Some(measurement.engine).filter(|&engine| engine != ENGINE_VERSION);
        Some(view! {
            <p class="provenance">
                "Device: "
                <b data-testid="device" data-value=best.device.into_str()>{best.device.label()}</b>
                ". Median step: "
                <b data-testid="step-ms" data-value=best.median data-steps=format!("{steps:?}") data-losses=format!("{losses:?}")>{format!("{:.1} ms", best.median)}</b>
                "."
                {adapter.map(|name| format!(" WebGPU’s adapter: {name}."))}
                {engine.map(|engine| format!(" It was timed with version {engine} of the engine, and this is {ENGINE_VERSION}."))}
            </p>
        })
    };

    view! {
        <div class="headline">
            <h1>{Page::Bench.question()}</h1>
            <Sentence
                text=move || told.get().map_or(BEFORE.into(), |told| told.verdict)
                is_final=move || told.read().is_some()
                tag=move || is_shared().then_some("Shared result")
            />
        </div>
        <div class="card controls">
            <div class="choices">
                {choice(DEVICE, &["Both", "CPU", "WebGPU"])}
                {choice(SHAPE, &shapes.each_ref().map(String::as_str))}
                <TextField key=STEPS text=value(STEPS) set=set(STEPS) />
            </div>
            <div class="run-bar">
                <RunButton label press=move || watch.start() />
                <Show when=is_shared fallback=progress>
                    <StatusLine state="shared" text=SHARED />
                </Show>
                {provenance}
            </div>
        </div>
        <Failure message=failure />
        <Warnings warnings=move || watch.notes.get() />
        <Charts main=true charts=Memo::new(move |_| told.get().map(|told| told.charts).unwrap_or_default()) />
        <Show when=move || told.read().is_some()>
            <LinkBox address=Signal::derive(move || Page::Bench.address(&watch.form.read().write())) label="Send this result to a friend" />
        </Show>
        <Prose path="prose/bench.html" />
    }
}
