//! `#/bench`: the reference step, timed on the visitor's device.

use goodhart_charts::bench::{account, describe};
use goodhart_formats::link::bench;
use goodhart_protocol::bench::{Shape, Timing};
use goodhart_protocol::{Device, ENGINE_VERSION};
use leptos::prelude::*;

use crate::bench::{State, Stopwatch};
use crate::components::{Charts, Failure, LinkBox, Prose, Warnings, glossed};
use crate::route::Page;

const BEFORE: &str = "Time one step of training a small transformer, on the CPU and on WebGPU. The site then picks the \
    quicker of them for each experiment, and can tell you how long it will take.";

#[component]
pub fn Bench(query: String) -> impl IntoView {
    let watch = Stopwatch::open(&query);
    let measurement = Memo::new(move |_| watch.measurement());
    let told = Memo::new(move |_| account(bench::shape(&watch.form.read()), &measurement.get()?.timings));
    let best = move || Timing::best(&measurement.get()?.timings);
    let status = Memo::new(move |_| match watch.state.get() {
        State::Idle => ("idle", "It takes a few seconds. Close what else is busy.".to_owned()),
        State::Running(device, _) => ("running", format!("Timing {}…", device.name())),
        State::Done => ("done", "Timed in this tab.".into()),
        State::Shared => ("shared", "A shared result: it comes from the link, and from its sender’s device.".into()),
        State::Failed(_) => ("failed", "The timing failed.".into()),
    });
    let label = move || match status.read().0 {
        _ if !watch.form.read().faults().is_empty() => "Use the defaults instead",
        "running" => "Start over",
        "done" => "Time it again",
        "shared" => "Reproduce",
        _ => "Time this device",
    };
    let failure = Signal::derive(move || match watch.state.get() {
        State::Failed(message) => Some(message),
        _ => watch.form.read().faults().into_iter().next(),
    });
    let choice = move |key: &'static str, label: &'static str, options: Vec<(&'static str, String)>| {
        let option = move |(id, name)| view! { <option value=id prop:selected=move || watch.form.read().get(key) == id>{name}</option> };
        view! {
            <label class="field">
                {label}
                <select name=key on:change=move |event| watch.set(key, &event_target_value(&event))>
                    {options.into_iter().map(option).collect_view()}
                </select>
            </label>
        }
    };
    let devices = [("auto", "Both"), ("cpu", "CPU"), ("webgpu", "WebGPU")].map(|(id, name)| (id, name.into()));
    let provenance = move || {
        let (best, measurement) = best().zip(measurement.get())?;
        let adapter = Some(measurement.adapter).filter(|name| !name.is_empty());
        let (steps, losses): (Vec<_>, Vec<_>) = watch.laps.get_untracked().into_iter().unzip();
        let engine = Some(measurement.engine).filter(|&engine| engine != ENGINE_VERSION);
        Some(view! {
            <p class="provenance">
                "Device: "
                <b data-testid="device" data-value=best.device.id()>{if best.device == Device::Cpu { "CPU" } else { "WebGPU" }}</b>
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
            <p class="verdict" class:verdict-in=move || told.read().is_some() data-testid="verdict" aria-live="polite">
                <Show when=move || watch.state.get() == State::Shared>
                    <span class="tag">"Shared result"</span>
                    " "
                </Show>
                {move || glossed(told.read().as_ref().map_or(BEFORE, |told| &told.verdict))}
            </p>
        </div>
        <div class="card controls">
            <div class="choices">
                {choice("device", "Device", devices.into())}
                {choice("shape", "Model", Shape::ALL.map(|shape| (shape.id(), describe(shape))).into())}
                <label class="field">
                    "Steps to time"
                    <input
                        name="steps"
                        inputmode="numeric"
                        autocomplete="off"
                        prop:value=move || watch.form.read().get("steps").to_owned()
                        on:change=move |event| watch.set("steps", &event_target_value(&event))
                    />
                </label>
            </div>
            <div class="run-bar">
                <button type="button" class="run primary" data-testid="run" on:click=move |_| watch.start()>
                    {label}
                </button>
                <div class="run-status">
                    <span role="status" data-testid="run-state" data-state=move || status.read().0>
                        {move || status.get().1}
                    </span>
                    <Show when=move || status.read().0 == "running">
                        " "
                        <button type="button" class="plain" data-testid="cancel" on:click=move |_| watch.cancel()>
                            "Cancel"
                        </button>
                        <progress
                            max="1"
                            value=move || if let State::Running(_, done) = watch.state.get() { done } else { 0.0 }
                            aria-label="Progress"
                        />
                    </Show>
                </div>
                {provenance}
            </div>
        </div>
        <Failure message=failure />
        <Warnings warnings=Signal::derive(move || watch.notes.get()) />
        <Charts charts=Memo::new(move |_| told.get().map(|told| told.charts).unwrap_or_default()) />
        <Show when=move || told.read().is_some()>
            <LinkBox address=Signal::derive(move || Page::Bench.address(&watch.form.read().write())) label="Send this result to a friend" />
        </Show>
        <Prose path="prose/bench.html" />
    }
}
