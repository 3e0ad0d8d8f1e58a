//! Choosing a pretrained model, and seeing which are kept.

use goodhart_charts::words::{base_name, download_size, duration, memory};
use goodhart_formats::checkpoint::hub;
use goodhart_protocol::{Base, CheatSettings, Device, Key};
use goodhart_study::cost;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::Supply;
use crate::components::Failure;
use crate::data::files::path_of;
use crate::run::{Pace, Runner};

const OFFERED: [Base; 4] = [Base::PYTHIA, Base::SMOL, Base::Vectors(128), Base::Vectors(16)];
/// What the box for another model first holds.
const EXAMPLE: &str = "EleutherAI/pythia-31m";

#[component]
pub fn BaseField() -> impl IntoView {
    let (runner, supply) = (expect_context::<Runner>(), expect_context::<Supply>());
    let base = Memo::new(move |_| runner.settings.read().base);
    let is_mistyped = move || runner.setting_errors.read().iter().any(|error| error.key == Key::Base);
    let is_other = Memo::new(move |_| {
        let is_listed = OFFERED.contains(&base.get()) || base.get() == Base::Folder;
        is_mistyped() || !is_listed
    });
    let pace = Memo::new(move |_| {
        runner.phase.track();
        Pace::of(Device::Cpu)
    });

    let choose = move |event| {
        let before = runner.settings.get_untracked();
        runner.set(Key::Base, &event_target_value(&event));
        // A rate of the visitor's own stays.
        if before.rate == before.usual_rate() {
            runner.set(Key::Rate, &runner.settings.get_untracked().usual_rate().to_string());
        }
        supply.refusal.set(None);
    };
    let option = move |offered: Base| {
        let name = move || {
            let settings = CheatSettings { base: offered, ..runner.next_settings() };
            let kind = if matches!(offered, Base::Vectors(_)) { "picks" } else { "writes" };
            let (time, memory) = (duration(pace.get().seconds(&settings)), memory(cost::megabytes(&settings)));
            format!("{} ({kind}): about {time}, {memory}", base_name(&offered))
        };
        view! {
            <option value=offered.id() prop:selected=move || base.get() == offered && !is_other.get()>
                {name}
            </option>
        }
    };
    let pick = move |event: leptos::ev::Event| {
        let input = event_target::<HtmlInputElement>(&event);
        let files = input.files().into_iter().flat_map(|list| (0..list.length()).filter_map(move |it| list.get(it)));
        supply.take_folder(files.map(|file| (path_of(&file), file.into())).collect());
        // Or picking the same folder again, once mended, would do nothing.
        input.set_value("");
    };

    view! {
        <label class="field" data-key="model">
            "Model, and its cost on this device’s CPU"
            <select name="base" on:change=choose>
                {OFFERED.map(option)}
                <option value=EXAMPLE prop:selected=is_other>
                    {format!("Another on {}…", hub::HOST)}
                </option>
                <option value=Base::Folder.id() prop:selected=move || base.get() == Base::Folder>
                    "One from a folder…"
                </option>
            </select>
        </label>
        <Show when=move || is_other.get()>
            <label class="field" data-key="base">
                "A small GPT-NeoX or Llama, as owner/name"
                <input
                    name="repository"
                    autocomplete="off"
                    spellcheck="false"
                    aria-invalid=move || is_mistyped().then_some("true")
                    prop:value=move || runner.text(Key::Base)
                    on:change=choose
                />
            </label>
        </Show>
        <Show when=move || base.get() == Base::Folder>
            <div class="actions" data-key="base">
                <label class="picker-button">
                    {move || if supply.has(&Base::Folder) { "Choose another folder" } else { "Choose its folder" }}
                    <input type="file" prop:webkitdirectory=true data-testid="model-input" on:change=pick />
                </label>
                <span class="fine-print">{format!("It needs {}.", hub::FILES.join(", "))}</span>
            </div>
        </Show>
    }
}

/// What is wrong with a folder or with keeping a model, and the models that are at hand.
#[component]
pub fn ModelNotes() -> impl IntoView {
    let (runner, supply) = (expect_context::<Runner>(), expect_context::<Supply>());
    let trouble = move || {
        let cause = supply.trouble.get()?;
        let text = format!("This model was not kept for next time: {cause}. It can be used until you leave this page.");
        Some(view! {
            <p class="notice" data-testid="unkept">
                {text}
            </p>
        })
    };
    let listed = move || {
        let entry = |base: Base, bytes, kept| {
            let name = base_name(&base);
            view! {
                <li>
                    {format!(
                        "{name}, {}, {}. ",
                        download_size(bytes),
                        if kept { "is kept in this browser" } else { "is at hand" },
                    )}
                    <button
                        type="button"
                        class="plain"
                        aria-label=format!("Remove {name}")
                        disabled=move || runner.is_running()
                        on:click=move |_| supply.remove(base)
                    >
                        "Remove"
                    </button>
                </li>
            }
        };
        let entries: Vec<_> = supply.held.read().iter().flatten().map(|it| entry(it.base, it.bytes, it.kept)).collect();
        (!entries.is_empty()).then(|| {
            view! {
                <ul class="fine-print kept-models" data-testid="kept-models">
                    {entries}
                </ul>
            }
        })
    };
    view! {
        <Failure message=supply.refusal />
        {trouble}
        {listed}
    }
}
