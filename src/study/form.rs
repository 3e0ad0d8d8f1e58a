//! The controls of an experiment: the few that matter in view, the rest folded away.

use goodhart_benchmark::Scenario;
use goodhart_protocol::{Key, Mode};
use leptos::prelude::*;

use super::fields::{Choice, Number};
use super::presets::Presets;
use crate::run::Runner;

const IN_VIEW: [Key; 7] = [Key::Scenario, Key::Held, Key::Source, Key::Items, Key::Seed, Key::Variants, Key::Practice];
const FOLDED: [Key; 6] = [Key::Device, Key::Epochs, Key::Batch, Key::Rate, Key::Rewording, Key::Strength];

#[component]
pub fn SettingsForm() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let fields =
        |keys: &[Key]| keys.iter().filter(|&&key| runner.mode.takes(key)).map(|&key| field(runner, key)).collect_view();
    view! {
        <fieldset class="settings" aria-label="Settings" disabled=move || runner.is_running()>
            <div class="fields">{fields(&IN_VIEW)} <Presets /></div>
            <details>
                <summary>"More settings"</summary>
                <div class="fields">{fields(&FOLDED)}</div>
            </details>
        </fieldset>
    }
}

fn field(runner: Runner, key: Key) -> AnyView {
    let choice = |label, options| view! { <Choice key label options /> }.into_any();
    let among = |label, options: &[(&str, &str)]| {
        choice(label, options.iter().map(|&(id, name)| (id.into(), name.into())).collect())
    };
    let number = |label| view! { <Number key label /> }.into_any();
    match key {
        Key::Scenario => {
            choice("Benchmark", Scenario::ALL.map(|it| (it.id().into(), scenario_name(it, runner.mode))).into())
        }
        Key::Held => choice("Hold out", held_options(runner.settings.get_untracked().get(key))),
        Key::Source => among("Questions", &[("published", "Published"), ("builtin", "Generated")]),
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
        Key::Model | Key::Size | Key::Scoring | Key::Marking | Key::Threshold => ().into_any(),
    }
}

fn scenario_name(scenario: Scenario, mode: Mode) -> String {
    let remark = match (mode.takes(Key::Source), scenario.stand_in()) {
        (false, _) if scenario.is_learnable() => "can be learnt",
        (false, _) => "mostly memory",
        (true, Some(own)) => &format!("{own} stands in"),
        (true, None) => scenario.subject(),
    };
    format!("{}: {remark}", scenario.name())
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
