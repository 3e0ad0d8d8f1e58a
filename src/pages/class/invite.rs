//! The choice of a class's experiment, and the link that hands it out.

use goodhart_classroom::class::Experiment;
use goodhart_experiments::{Mode, link};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use crate::routes::{Page, Route};
use crate::ui::lesson::QrCode;
use crate::ui::{CopyBox, Failure, Tabs};

/// The experiment at a pasted address. An error is a whole message.
fn experiment_at(address: &str) -> Result<Experiment, String> {
    let Route { page, query } = Route::parse(address.find('#').map_or("#?", |start| address[start..].trim()));
    let modes = page.filter(|_| address.contains('#')).map(Page::modes).filter(|modes| !modes.is_empty());
    let link = link::read(&query, &modes.ok_or("That is not a link to a page that trains: Cheat, Probe or Tune.")?);
    let (settings, errors) = link.draft.read();
    let fault = link.result.and_then(Result::err).map(|error| error.to_string());
    match fault.or(errors.first().map(ToString::to_string)) {
        Some(message) => Err(message),
        None => Experiment::new(&settings).map_err(|error| error.to_string()),
    }
}

#[component]
pub fn Invite(experiment: Experiment) -> impl IntoView {
    let mode = experiment.settings().mode;
    let address = Signal::stored(Page::Class.address(&experiment.invitation()));
    let tabs = Mode::all().map(|it| (format!("{}?mode={}", Page::Class.href(), it.id()), it.name(), it == mode));
    let (pasted, error) = (RwSignal::new(String::new()), RwSignal::new(None));
    let adopt = move |event: SubmitEvent| {
        event.prevent_default();
        error.set(experiment_at(&pasted.get_untracked()).map(|it| Page::Class.open(&it.query(&[]))).err());
    };
    let tabs = tabs.collect();
    view! {
        <section class="card stack">
            <h2>"1. Hand out the link"</h2>
            <div class="handout">
                <div class="stack">
                    <p><b>{mode.name()}". "</b>{mode.summary()}" Each student gets a seed, and then a code."</p>
                    <CopyBox text=address label="The class’s link" button="Copy link" id="class-url" />
                </div>
                <QrCode address what="class" instead="Hand out the link." />
            </div>
            <details>
                <summary>"Choose another experiment"</summary>
                <div class="stack">
                    <Tabs tabs />
                    <form class="actions" on:submit=adopt>
                        <label class="field grows">
                            "Or paste the link of one that you have set up"
                            <input autocomplete="off" spellcheck="false" bind:value=pasted />
                        </label>
                        <button type="submit">"Use its settings"</button>
                    </form>
                    <Failure message=error />
                </div>
            </details>
        </section>
    }
}
