//! Choosing a pretrained model, and seeing which are kept.

use goodhart_datasets::checkpoint::{Base, hub};
use goodhart_experiments::common::names::base_name;
use goodhart_experiments::{Device, cost, keys};
use goodhart_words::{download_size, duration, memory};
use leptos::prelude::*;

use super::CheckpointLoader;
use crate::platform::files::{Handle, path_of};
use crate::ui::run::{Pace, Runner};
use crate::ui::{Failure, FilePicker, option};

const OFFERED: [Base; 6] =
    [Base::PYTHIA, Base::SMOL, Base::SMOL_360, Base::QWEN, Base::Vectors(128), Base::Vectors(16)];
/// What the box for another model first holds.
const EXAMPLE: &str = "EleutherAI/pythia-31m";

#[component]
pub fn BaseField() -> impl IntoView {
    let (runner, loader) = (expect_context::<Runner>(), expect_context::<CheckpointLoader>());
    let base = Memo::new(move |_| runner.settings.read().base());
    let is_mistyped = move || runner.link.errors.read().iter().any(|error| error.key == keys::BASE);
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
        runner.set(keys::BASE, &event_target_value(&event));
        // A rate of the visitor's own stays.
        if before.value::<f64>(keys::RATE) == before.usual_rate() {
            runner.set(keys::RATE, &runner.settings.get_untracked().usual_rate().to_string());
        }
        loader.refusal.set(None);
    };
    let choice = move |offered: Base| {
        let name = move || {
            let settings = runner.next_settings().with(keys::BASE, offered.id());
            let kind = if matches!(offered, Base::Vectors(_)) { "picks" } else { "writes" };
            let (time, memory) = (duration(pace.get().seconds(&settings)), memory(cost::megabytes(&settings)));
            format!("{} ({kind}): about {time}, {memory}", base_name(&offered))
        };
        option(offered.id(), name, move || base.get() == offered && !is_other.get())
    };
    let take = move |handles: Vec<Handle>| {
        loader.take_folder(
            handles.into_iter().filter_map(Handle::file).map(|file| (path_of(&file), file.into())).collect(),
        )
    };
    let label =
        Signal::derive(move || if loader.has(&Base::Folder) { "Choose another folder" } else { "Choose its folder" });

    view! {
        <label class="field" data-key="model">
            "Model, and its cost on this device’s CPU"
            <select name="base" on:change=choose>
                {OFFERED.map(choice)}
                {option(EXAMPLE, format!("Another on {}…", hub::HOST), move || is_other.get())}
                {option(Base::Folder.id(), "One from a folder…", move || base.get() == Base::Folder)}
            </select>
        </label>
        <Show when=move || is_other.get()>
            <label class="field" data-key="base">
                "A small GPT-NeoX, Llama or Qwen2, as owner/name"
                <input
                    name="repository"
                    autocomplete="off"
                    spellcheck="false"
                    aria-invalid=move || is_mistyped().then_some("true")
                    prop:value=move || runner.link.text(keys::BASE)
                    on:change=choose
                />
            </label>
        </Show>
        <Show when=move || base.get() == Base::Folder>
            <div class="actions" data-key="base">
                <FilePicker label id="model-input" folder=true take />
                <span class="fine-print">{format!("It needs {}.", hub::FILES.join(", "))}</span>
            </div>
        </Show>
    }
}

/// What is wrong with a folder or with keeping a model, and the models that are at hand.
#[component]
pub fn ModelNotes() -> impl IntoView {
    let (runner, loader) = (expect_context::<Runner>(), expect_context::<CheckpointLoader>());
    let trouble = move || {
        let cause = loader.trouble.get()?;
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
                        on:click=move |_| loader.remove(base)
                    >
                        "Remove"
                    </button>
                </li>
            }
        };
        let entries: Vec<_> = loader.held.read().iter().flatten().map(|it| entry(it.base, it.bytes, it.kept)).collect();
        (!entries.is_empty()).then(|| {
            view! {
                <ul class="fine-print kept-models" data-testid="kept-models">
                    {entries}
                </ul>
            }
        })
    };
    view! {
        <Failure message=loader.refusal />
        {trouble}
        {listed}
    }
}
