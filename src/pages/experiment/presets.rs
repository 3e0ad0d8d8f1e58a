//! The six models on offer, each with what it would cost on this device.

use gloo_timers::callback::Timeout;
use goodhart_experiments::{Architecture, Device, Size, check_items, cost, keys};
use goodhart_words::{duration, memory};
use leptos::prelude::*;
use strum::IntoEnumIterator;

use crate::ui::option;
use crate::ui::run::{Pace, Runner};

const SETTLING_MILLISECONDS: u32 = 700;

fn presets() -> impl Iterator<Item = (Architecture, Size)> {
    Architecture::iter().flat_map(|model| Size::iter().map(move |size| (model, size)))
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
        let wanted = runner.settings.read().device().or(used.get());
        Pace::of(wanted.unwrap_or(Device::WebGpu))
    });
    let option = move |(place, (model, size)): (usize, (Architecture, Size))| {
        let name = move || {
            let settings = runner.next_settings().with(keys::MODEL, model.into_str()).with(keys::SIZE, size.into_str());
            let memory = memory(cost::megabytes(&settings));
            let (first, rest) = size.into_str().split_at(1);
            let name = format!("{}{rest} {}", first.to_uppercase(), model.into_str());
            // Settings that cannot be run have no price.
            match runner.link.errors.read().is_empty() && check_items(&settings).is_none() {
                true => format!("{name}: about {}, {memory}", duration(pace.get().seconds(&settings))),
                false => name,
            }
        };
        let chosen = move || {
            runner.settings.with(|settings| (settings.value(keys::MODEL), settings.value(keys::SIZE)) == (model, size))
        };
        option(place, name, chosen)
    };
    let choose = move |event| {
        let Some((model, size)) = event_target_value(&event).parse().ok().and_then(|place| presets().nth(place)) else {
            return;
        };
        let before = runner.settings.get_untracked();
        runner.set(keys::MODEL, model.into_str());
        runner.set(keys::SIZE, size.into_str());
        // A rate of the visitor's own stays.
        if before.value::<f64>(keys::RATE) == before.usual_rate() {
            runner.set(keys::RATE, &size.rate().to_string());
        }
    };
    let label = move || {
        let device = pace.get().device.label();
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
