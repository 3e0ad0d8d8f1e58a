//! A control for one setting.

use goodhart_benchmark::Scenario;
use goodhart_protocol::{Key, Mode};
use leptos::prelude::*;

use crate::run::Runner;

/// Each option is a value as a link spells it, and its name.
#[component]
pub fn Choice(key: Key, label: &'static str, options: Vec<(String, String)>) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let options = options.into_iter().map(|(id, name)| {
        view! {
            <option value=id.clone() prop:selected=move || runner.settings.get().get(key) == id>
                {name}
            </option>
        }
    });
    view! {
        <label class="field" data-key=key.id()>
            {label}
            <select name=key.id() on:change=move |event| runner.set(key, &event_target_value(&event))>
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

/// The usual control for a setting. Some have one of their own elsewhere.
pub fn field(runner: Runner, key: Key) -> AnyView {
    let choice = |label, options| view! { <Choice key label options /> }.into_any();
    let among = |label, options: &[(&str, &str)]| {
        choice(label, options.iter().map(|&(id, name)| (id.into(), name.into())).collect())
    };
    let number = |label| view! { <Number key label /> }.into_any();
    match key {
        Key::Held => choice("Hold out", held_options(runner.settings.get_untracked().get(key))),
        Key::Source => among(
            if runner.mode == Mode::Tune { "Tasks" } else { "Questions" },
            &[("published", "Published"), ("builtin", "Generated")],
        ),
        Key::Device => among("Device", &[("auto", "Automatic"), ("cpu", "CPU"), ("webgpu", "WebGPU")]),
        Key::Rewording => {
            among("Reword with", &[("own", "The set’s own wordings first"), ("rules", "The paraphraser only")])
        }
        Key::Items if runner.mode == Mode::Single => number("How many leak"),
        Key::Items => number("Test questions"),
        Key::Seed => number("Random seed"),
        Key::Variants => number("Known paraphrases"),
        Key::Practice if runner.mode == Mode::Detector => number("Most other lessons"),
        Key::Practice => number("Other lessons"),
        Key::Epochs => number("Passes (epochs)"),
        Key::Batch => number("Batch size"),
        Key::Rate => number("Learning rate"),
        Key::Strength => number("Strength (%)"),
        Key::Scenario
        | Key::Set
        | Key::Model
        | Key::Size
        | Key::Scoring
        | Key::Marking
        | Key::Threshold
        | Key::Deal
        | Key::Budget
        | Key::Base => ().into_any(),
    }
}

/// A link can name any list, which is then offered too.
fn held_options(linked: String) -> Vec<(String, String)> {
    let each = Scenario::HELM_LITE.iter().map(|it| (it.id().to_owned(), format!("Only {}", it.name())));
    let mut options: Vec<_> =
        [("all".to_owned(), "Each of the ten in turn".to_owned())].into_iter().chain(each).collect();
    options
        .extend(options.iter().all(|option| option.0 != linked).then(|| (linked.clone(), linked.replace(',', ", "))));
    options
}
