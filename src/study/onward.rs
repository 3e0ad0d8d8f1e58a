//! The ways from an experiment to the statistics pages.

use std::sync::Arc;

use goodhart_charts::saving::Request;
use goodhart_charts::words::set_name;
use goodhart_charts::{Panel, ladder};
use goodhart_formats::link::form::Form;
use goodhart_formats::link::stats::GAP;
use goodhart_formats::records::Titled;
use goodhart_formats::transcript::{self, AS_TRAINED, REWORDED};
use goodhart_protocol::Transcript;
use goodhart_ranking::ladder::Attack;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::components::{Failure, Panels};
use crate::route::Page;
use crate::run::Runner;
use crate::{save, store};

/// Opens a finished run's marks in the paired comparison.
#[component]
pub fn CompareItems() -> impl IntoView {
    let (runner, error) = (expect_context::<Runner>(), RwSignal::new(None));
    let transcript = runner.watch(|state| state.transcript.clone());
    let open = move |transcript: &Arc<Transcript>| {
        let settings = runner.settings.get_untracked();
        let title = format!("A cheater on {}", set_name(settings.scenario, untrack(|| runner.source())));
        let contents = transcript::matrices(transcript, settings.scenario.metric());
        let kept = Titled { title, warnings: Vec::new(), contents }.keep();
        spawn_local(async move {
            // Without storage, the link itself carries them.
            let data = match store::add(&kept).await {
                Ok(_) => Ok(String::new()),
                Err(_) => save::make(&Request::Pack(kept.1)).await,
            };
            let form = Form::new(GAP).with("set", &kept.0.id).with("a", AS_TRAINED).with("b", REWORDED);
            error.try_set(data.map(|data| Page::Gap.open(&form.with("data", &data).write())).err());
        });
    };
    move || {
        transcript.get().map(|transcript| {
            view! {
                <button type="button" data-testid="compare-items" on:click=move |_| open(&transcript)>
                    "Is the fall real? Compare it item by item"
                </button>
                <Failure message=error />
            }
        })
    }
}

/// The defence that the five benchmarks leave out.
#[component]
pub fn LadderDefence() -> impl IntoView {
    let attack = Attack::default();
    let account = ladder::account(&attack, &attack.run());
    let panel = Panel {
        heading: "A private test set leaks too",
        sentence: account.verdict,
        charts: account.charts,
        ..Panel::default()
    };
    view! {
        <Panels panels=Memo::new(move |_| vec![panel.clone()]) />
        <a href=Page::Ladder.href()>"Change the attack and the Ladder"</a>
    }
}
