//! The controls of an experiment: the few that matter in view, the rest folded away.

use goodhart_experiments::keys::*;
use goodhart_link::Key;
use leptos::prelude::*;

use super::presets::Presets;
use super::scenario::ScenarioField;
use crate::ui::checkpoint::BaseField;
use crate::ui::experiment::field;
use crate::ui::run::Runner;

const FOLDED: [Key; 6] = [DEVICE, EPOCHS, BATCH, RATE, REWORDING, STRENGTH];
const IN_VIEW: [Key; 4] = [ITEMS, SEED, VARIANTS, PRACTICE];
/// These have controls of their own.
const SPECIAL: [Key; 6] = [SCENARIO, SET, SOURCE, MODEL, SIZE, BASE];

#[component]
pub fn SettingsForm() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let fields = move |keys: &[Key]| {
        keys.iter().filter(|&&key| runner.mode.takes(key)).map(|&key| field(runner, key)).collect_view()
    };
    // A single run is of an ordinary cheater, unless it is asked to be otherwise.
    let (in_view, folded): (Vec<_>, Vec<_>) =
        IN_VIEW.iter().partition(|&&key| key != VARIANTS || runner.mode.is_study());
    let is_own = |key: &Key| !key.is_view && ![&FOLDED[..], &IN_VIEW, &SPECIAL].concat().contains(key);
    let own: Vec<_> = runner.mode.keys().iter().copied().filter(is_own).collect();
    view! {
        <fieldset class="settings" aria-label="Settings" disabled=move || runner.is_running()>
            <div class="fields">
                {runner.mode.takes(SCENARIO).then(ScenarioField)} {fields(&own)}
                <Show when=move || !runner.settings.read().scenario().is_own()>{fields(&[SOURCE])}</Show>
                {fields(&in_view)} {runner.mode.takes(BASE).then(BaseField)} {runner.mode.takes(MODEL).then(Presets)}
            </div>
            <details>
                <summary>"More settings"</summary>
                <div class="fields">{fields(&FOLDED)}{fields(&folded)}</div>
            </details>
        </fieldset>
    }
}
