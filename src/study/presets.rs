//! The six models on offer, each with what it would cost on this device.

use gloo_timers::callback::Timeout;
use goodhart_charts::words::{duration, memory};
use goodhart_protocol::{Architecture, CheatSettings, Device, DeviceChoice, Key, Size};
use goodhart_study::cost;
use leptos::prelude::*;

use crate::run::{Pace, Runner};

const SETTLING_MILLISECONDS: u32 = 700;

fn presets() -> impl Iterator<Item = (Architecture, Size)> {
    Architecture::ALL.into_iter().flat_map(|model| Size::ALL.map(|size| (model, size)))
}

#[component]
pub(super) fn Presets() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let used = runner.watch(|state| state.device);
    // A speed test is slow while the page is still loading, so it is taken again.
    let settled = Trigger::new();
    StoredValue::new_local(Timeout::new(SETTLING_MILLISECONDS, move || settled.notify()));
    let pace = Memo::new(move |_| {
        settled.track();
        // It is learnt from each finished run.
        runner.phase.track();
        let wanted =
            if let DeviceChoice::Prefer(device) = runner.settings.get().device { Some(device) } else { used.get() };
        Pace::of(wanted.unwrap_or(Device::WebGpu))
    });
    let option = move |(place, (model, size)): (usize, (Architecture, Size))| {
        let name = move || {
            let settings = CheatSettings { model, size, ..runner.next_settings() };
            let memory = memory(cost::megabytes(&settings));
            let (first, rest) = size.id().split_at(1);
            format!(
                "{}{rest} {}: about {}, {memory}",
                first.to_uppercase(),
                model.id(),
                duration(pace.get().seconds(&settings))
            )
        };
        let chosen = move || runner.settings.with(|settings| (settings.model, settings.size) == (model, size));
        view! {
            <option value=place prop:selected=chosen>
                {name}
            </option>
        }
    };
    let choose = move |event| {
        let Some((model, size)) = event_target_value(&event).parse().ok().and_then(|place| presets().nth(place)) else {
            return;
        };
        let before = runner.settings.get_untracked();
        runner.set(Key::Model, model.id());
        runner.set(Key::Size, size.id());
        // A rate of the visitor's own stays.
        if before.rate == before.size.rate() {
            runner.set(Key::Rate, &size.rate().to_string());
        }
    };
    let label = move || {
        let device = if pace.get().device == Device::Cpu { "CPU" } else { "WebGPU" };
        format!("Model, and its cost on this device’s {device}")
    };
    view! {
        <label class="field" data-key="model">
            {label}
            <select name="preset" on:change=choose>
                {presets().enumerate().map(option).collect_view()}
            </select>
        </label>
    }
}
