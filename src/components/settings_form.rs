//! The controls of a run: the few that matter in view, the rest folded away.

use goodhart_benchmark::Scenario;
use goodhart_protocol::{Device, DeviceChoice, Key, Source};
use leptos::prelude::*;

use crate::run::Runner;

#[component]
pub fn SettingsForm() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let scenarios =
        Scenario::ALL.map(|scenario| (scenario.id(), format!("{}: {}", scenario.name(), scenario.subject())));
    let sources = [(Source::Published.id(), "Published".into()), (Source::Builtin.id(), "Generated".into())];
    let devices = [
        (DeviceChoice::Auto.id(), "Automatic".into()),
        (Device::Cpu.id(), "CPU".into()),
        (Device::WebGpu.id(), "WebGPU".into()),
    ];

    view! {
        <fieldset class="settings" aria-label="Settings" disabled=move || runner.is_running()>
            <div class="fields">
                <Choice key=Key::Scenario label="Benchmark" options=scenarios.into() />
                <Choice key=Key::Source label="Questions" options=sources.into() />
                <Number key=Key::Items label="How many leak" />
                <Number key=Key::Seed label="Random seed" />
            </div>
            <details>
                <summary>"More settings"</summary>
                <div class="fields">
                    <Choice key=Key::Device label="Device" options=devices.into() />
                    <Number key=Key::Epochs label="Passes (epochs)" />
                    <Number key=Key::Batch label="Batch size" />
                    <Number key=Key::Rate label="Learning rate" />
                </div>
            </details>
        </fieldset>
    }
}

#[component]
fn Choice(key: Key, label: &'static str, options: Vec<(&'static str, String)>) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let options = options.into_iter().map(|(id, name)| {
        view! {
            <option value=id prop:selected=move || runner.settings.get().get(key) == id>
                {name}
            </option>
        }
    });
    view! {
        <label class="field">
            {label} <select name=key.id() on:change=move |event| runner.set(key, &event_target_value(&event))>
                {options.collect_view()}
            </select>
        </label>
    }
}

/// A text field, because a number field hides what it cannot parse, and the message should quote it.
#[component]
fn Number(key: Key, label: &'static str) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let invalid = move || runner.setting_errors.read().iter().any(|error| error.key == key).then_some("true");
    view! {
        <label class="field field-number">
            {label}
            <input
                name=key.id()
                inputmode=if key == Key::Rate { "text" } else { "numeric" }
                autocomplete="off"
                aria-invalid=invalid
                prop:value=move || runner.text(key)
                on:change=move |event| runner.set(key, &event_target_value(&event))
            />
        </label>
    }
}
