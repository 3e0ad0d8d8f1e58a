//! The controls of an experiment: the few that matter in view, the rest folded away.

use goodhart_protocol::Key;
use leptos::prelude::*;

use super::presets::Presets;
use super::scenario::ScenarioField;
use crate::components::field;
use crate::run::Runner;
use crate::weights::BaseField;

const IN_VIEW: [Key; 4] = [Key::Items, Key::Seed, Key::Variants, Key::Practice];
const FOLDED: [Key; 6] = [Key::Device, Key::Epochs, Key::Batch, Key::Rate, Key::Rewording, Key::Strength];

#[component]
pub fn SettingsForm() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let fields = move |keys: &[Key]| {
        keys.iter().filter(|&&key| runner.mode.takes(key)).map(|&key| field(runner, key)).collect_view()
    };
    view! {
        <fieldset class="settings" aria-label="Settings" disabled=move || runner.is_running()>
            <div class="fields">
                {runner.mode.takes(Key::Scenario).then(|| view! { <ScenarioField /> })} {fields(&[Key::Held])}
                <Show when=move || !runner.settings.read().scenario.is_own()>{fields(&[Key::Source])}</Show>
                {fields(&IN_VIEW)}
                {if runner.mode.is_pretrained() {
                    view! { <BaseField /> }.into_any()
                } else {
                    view! { <Presets /> }.into_any()
                }}
            </div>
            <details>
                <summary>"More settings"</summary>
                <div class="fields">{fields(&FOLDED)}</div>
            </details>
        </fieldset>
    }
}
