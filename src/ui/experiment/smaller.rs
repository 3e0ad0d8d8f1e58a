//! Offers a slow device a smaller run.

use gloo_timers::callback::Timeout;
use goodhart_classroom::smaller::offer;
use goodhart_experiments::{Device, keys};
use goodhart_words::duration;
use leptos::prelude::*;

use crate::ui::run::{Pace, Phase, Runner};

/// A speed test is slow while the page is still loading.
const SETTLING_MILLISECONDS: u32 = 1000;

#[component]
pub(super) fn Smaller() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let settled = RwSignal::new(false);
    StoredValue::new_local(Timeout::new(SETTLING_MILLISECONDS, move || settled.set(true)));
    move || {
        (settled.get() && runner.phase.get() == Phase::Idle && runner.finding.read().is_none()).then_some(())?;
        runner.can_start().then_some(())?;
        let (settings, pace) = (runner.next_settings(), Pace::of(Device::Cpu));
        let smaller = offer(&settings, pace.slowness, |settings| pace.seconds(settings))?;
        let [usual, less] = [&settings, &smaller].map(|settings| duration(pace.seconds(settings)));
        let items = smaller.items();
        let take = move |_| [keys::ITEMS, keys::BATCH].into_iter().for_each(|key| runner.set(key, smaller.get(key)));
        Some(view! {
            <div class="notice smaller" data-testid="smaller">
                <p>
                    {format!(
                        "This device’s CPU would need about {usual} for the usual run, and about {less} for a smaller one, with wider error bars.",
                    )}
                </p>
                <button type="button" on:click=take>
                    {format!("Use {} questions", items)}
                </button>
            </div>
        })
    }
}
