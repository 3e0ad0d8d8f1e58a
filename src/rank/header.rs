//! The top of the page: the answer, the choice of board, and whatever is wrong.

use goodhart_charts::rank::headroom::Headroom;
use goodhart_charts::rank::{shake, summary};
use goodhart_formats::report;
use goodhart_protocol::rank::{RankSettings, Shake};
use leptos::prelude::*;

use super::Study;
use super::load::Origin;
use crate::components::{Failure, LoadError, Progress, Warnings, glossed};
use crate::job::Status;
use crate::route::Page;

#[component]
pub fn Headline() -> impl IntoView {
    let study = expect_context::<Study>();
    let sentence = move || glossed(&study.with(|findings| shake::headline(findings, study.shake.get())));
    view! {
        <div class="headline">
            <h1>{Page::Rank.question()}</h1>
            <p class="verdict verdict-in" data-testid="verdict" aria-live="polite">
                {sentence}
            </p>
        </div>
    }
}

#[component]
pub fn BoardPicker() -> impl IntoView {
    let study = expect_context::<Study>();
    let chosen = study.part(|it| if it.is_own() { String::new() } else { it.board.clone() });
    let about = move || study.loaded.get()?.ok().map(|loaded| (loaded.snapshot.about.clone(), loaded.origin.clone()));

    let options = move || {
        let (shelf, chosen) = (study.shelf.value(), chosen.get());
        let option = |id: String, title: String| {
            view! {
                <option prop:selected=id == chosen value=id.clone()>
                    {title}
                </option>
            }
        };
        let entries = shelf.as_ref().map_or(&[][..], |shelf| &shelf.entries);
        let families =
            entries.chunk_by(|a, b| a.family == b.family).filter(|family| family[0].id.is_some()).map(|family| {
                let options = family.iter().filter_map(|entry| Some(option(entry.id.clone()?, entry.title.clone())));
                view! { <optgroup label=family[0].family.clone()>{options.collect_view()}</optgroup> }
            });
        let unlisted = shelf.as_ref().is_none_or(|shelf| !shelf.has(&chosen));
        let unlisted = unlisted.then(|| option(chosen.clone(), about().map_or("…".into(), |(about, _)| about.title)));
        (unlisted, families.collect_view())
    };
    let description = move || {
        let (about, origin) = about()?;
        let shape = study.with(|findings| format!("{}. ", summary::shape(findings)));
        let (summary, credit) = match origin {
            Origin::BuiltIn => (about.summary.clone(), about.credit().unwrap_or_default()),
            Origin::Own(_) => ("Your own results.".into(), "They have not left this browser.".into()),
            Origin::Link(_) => (
                "A shared board.".into(),
                "Its scores come from the link and have not been checked. The audit was computed here.".into(),
            ),
        };
        Some(view! {
            <p>{summary}</p>
            <p class="fine-print" data-testid="credit">
                {shape}
                {credit}
            </p>
        })
    };
    let headroom = move || {
        let Headroom { used, sentence } = study.with(|findings| Headroom::new(findings, about()?.0.perfect?))?;
        Some(view! {
            <div class="headroom" data-testid="headroom">
                <span class="meter" aria-hidden="true" style=format!("--used: {}", used.clamp(0.0, 1.0)) />
                <p class="fine-print">
                    <b>"Headroom. "</b>
                    {sentence}
                </p>
            </div>
        })
    };

    view! {
        <div class="card picker">
            <label class="field">
                "Leaderboard" <select name="board" on:change=move |event| study.open(&event_target_value(&event))>
                    {options}
                </select>
            </label>
            <div>{description}</div>
            {headroom}
        </div>
    }
}

/// Makes the change that the headline names, and takes it back.
#[component]
pub fn RunBar() -> impl IntoView {
    let study = expect_context::<Study>();
    let changes = study.part(|it| (it.noise.clone(), it.added.clone()));
    let witness = Memo::new(move |_| {
        let (case, (noise, added)) = (study.case.get()?, changes.get());
        match study.shake.get() {
            Shake::Noise => Some((case.audit.noise.least.clone().ok()??.change, added)),
            Shake::Weak => Some((noise, case.audit.weak.least.clone().ok()??.change)),
        }
    });
    let is_shown = Memo::new(move |_| witness.get() == Some(changes.get()));
    // A press before the audit has arrived is kept for it.
    let pressed = RwSignal::new(false);
    Effect::new(move |_| {
        if !pressed.get() || study.status().is_running() {
            return;
        }
        pressed.set(false);
        let (shake, witness, is_shown) = untrack(|| (study.shake.get(), witness.get(), is_shown.get()));
        if let Some((noise, added)) = witness {
            study.change(&|it: &mut RankSettings| {
                (it.shake, it.noise, it.added) = (Some(shake), noise.clone(), added.clone());
                if is_shown {
                    super::shake::calm(it, shake);
                }
            });
        }
    });

    let status = Signal::derive(move || study.status());
    let is_stopped = move || matches!(status.get(), Status::Idle | Status::Failed(_));
    let label = move || match (is_stopped(), is_shown.get()) {
        (true, _) => "Audit the board",
        (_, true) => "Put it back",
        _ => "Change the winner",
    };
    let text = Signal::derive(move || {
        match status.get() {
            Status::Idle => "The audit was cancelled.",
            Status::Running { .. } => "Auditing…",
            Status::Failed(_) => "There is no audit.",
            Status::Done if witness.read().is_none() => "This kind of change cannot do it here.",
            Status::Done if is_shown.get() => "Exact: nothing smaller does it.",
            Status::Done => "Sets the controls to the least change that does it.",
        }
        .to_owned()
    });
    view! {
        <div class="run-bar">
            <button
                type="button"
                class="run"
                class:primary=move || !is_shown.get() && (witness.read().is_some() || status.get() != Status::Done)
                data-testid="run"
                on:click=move |_| if is_stopped() { study.try_again() } else { pressed.set(true) }
            >
                {label}
            </button>
            <Progress status text cancel=Callback::new(move |()| study.cancel()) />
        </div>
    }
}

#[component]
pub fn Notices() -> impl IntoView {
    let study = expect_context::<Study>();
    let message = Signal::derive(move || {
        let problems = study.problems.get().into_iter().map(|problem| problem.to_string());
        Some(problems.chain(study.failure()).collect::<Vec<_>>().join("\n")).filter(|message| !message.is_empty())
    });
    view! {
        <LoadError file=study.shelf name="The list of boards" />
        <Failure message />
    }
}

/// What to know before trusting the figures.
#[component]
pub fn Caveats() -> impl IntoView {
    let study = expect_context::<Study>();
    let warnings = Signal::derive(move || {
        let case = study.case.get();
        case.map(|case| [report::warnings(case.findings()), case.loaded.snapshot.about.warnings.clone()].concat())
            .unwrap_or_default()
    });
    view! { <Warnings warnings /> }
}
