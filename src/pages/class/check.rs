//! Runs a student's seed again on the spot, or a new one as a student would.

use goodhart_classroom::class::{Code, Experiment, Tally, Unshareable, reproduction};
use goodhart_experiments::keys;
use leptos::prelude::*;

use crate::ui::checkpoint::ModelNotes;
use crate::ui::experiment::RunBar;
use crate::ui::option;
use crate::ui::run::{Phase, Runner};

#[component]
pub fn Check(
    experiment: Memo<Result<Experiment, Unshareable>>,
    shown: Memo<Tally>,
    pasted: RwSignal<String>,
) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let chosen = RwSignal::new(None::<Code>);
    // It lapses if its code is taken out of the paste.
    let claimed = Memo::new(move |_| chosen.get().filter(|code| shown.read().codes().contains(code)));
    // What the last press set out to check.
    let checked = RwSignal::new(None::<Code>);
    let here = Memo::new(move |_| {
        let finding = runner.finding.get().filter(|_| runner.phase.get() == Phase::Done)?;
        experiment.get().ok()?.code(&finding)
    });
    Effect::new(move || {
        if let Some(code) = here.get().filter(|_| checked.read_untracked().is_none()) {
            pasted.update(|text| *text = format!("{}\n{code}", text.trim_end()).trim_start().into());
        }
    });

    let before = Callback::new(move |()| {
        checked.set(claimed.get_untracked());
        match claimed.get_untracked() {
            Some(code) => runner.set(keys::SEED, &code.seed.to_string()),
            None => super::draw_seed(runner),
        }
    });
    let choose = move |event| {
        let seed = event_target_value(&event).parse().ok();
        chosen.set(shown.read_untracked().codes().into_iter().find(|code| Some(code.seed) == seed));
    };
    let choice =
        move |code: Code| option(code.seed, format!("Seed {}: {code}", code.seed), move || claimed.get() == Some(code));
    let outcome = move || {
        let (is_same, sentence) = reproduction(runner.mode, checked.get()?, here.get()?);
        Some(view! {
            <p
                class="notice"
                class:notice-good=is_same
                class:notice-error=!is_same
                data-testid="reproduction"
                data-value=is_same.to_string()
            >
                {sentence}
            </p>
        })
    };
    let label =
        Signal::derive(move || Some(if claimed.read().is_some() { "Reproduce" } else { "Run it and add its code" }));

    view! {
        <section class="card stack check-code">
            <h2>"3. Check a claim"</h2>
            <p>"Every code is a self-reported score. Pick one, and this browser runs its seed again."</p>
            <label class="field">
                "Which run" <select data-testid="claim" disabled=move || runner.is_running() on:change=choose>
                    {option("new", "A new seed, as a student would get", move || claimed.read().is_none())}
                    {move || shown.read().codes().into_iter().map(choice).collect_view()}
                </select>
            </label>
            <RunBar label before />
            <div aria-live="polite">{outcome}</div>
            {runner.mode.is_pretrained().then(|| view! { <ModelNotes /> })}
        </section>
    }
}
