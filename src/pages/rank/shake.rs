//! The main picture, beside the verdict's evidence or the controls that move it.

use goodhart_protocol::compute::WorstNoise;
use goodhart_ranking::Worst;
use goodhart_ranking::noise::Noise;
use goodhart_reports::rank::settings::{Change, Shake, View};
use goodhart_reports::rank::{evidence, shake};
use leptos::prelude::*;

use super::entrants::WeakControls;
use crate::ui::audit::{Auditor, RunBar, Shaken};
use crate::ui::{Failure, Slider, option};

const TABS: [(Shake, &str); 3] =
    [(Shake::Noise, "Add label noise"), (Shake::Withdraw, "Withdraw models"), (Shake::Weak, "Add weak models")];
/// In per cent.
const CAPS: [f64; 7] = [1.0, 5.0, 10.0, 25.0, 50.0, 75.0, 90.0];

#[component]
pub fn Shaker(current: Memo<View>) -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    let tab = move |(kind, label): (Shake, &'static str)| {
        let choose = move |_| auditor.change(&|it| it.shake = Some(kind));
        view! {
            <button type="button" aria-pressed=move || (auditor.shake.get() == kind).to_string() on:click=choose>
                {label}
            </button>
        }
    };
    let audited = Memo::new(move |_| auditor.case.read().is_some());
    let is_of_one_task = move || auditor.with(|findings| findings.board.tasks().len() == 1);
    let usable = Memo::new(move |_| auditor.shaken.read().is_ok().then(|| auditor.shake.get()));
    let controls = move || match usable.get()? {
        Shake::Noise => Some(view! { <NoiseControls /> }.into_any()),
        kind => Some(view! { <WeakControls kind /> }.into_any()),
    };

    let is_evidence = move || current.get() == View::Evidence;
    let tile = |evidence::Evidence { name, figure, note }| {
        view! {
            <div class="card">
                <dt>{name}</dt>
                <dd>{figure}</dd>
                <dd class="reading">{note}</dd>
            </div>
        }
    };
    let evidence =
        move || auditor.with(|it| evidence::all(it, auditor.shake.get())).into_iter().map(tile).collect_view();

    view! {
        <section
            class="shaker"
            class:unshakable=is_of_one_task
            aria-label="The evidence, and the board shaken"
            hidden=move || !is_evidence() && current.get() != View::Shake
        >
            <div class="stack">
                <dl class="tiles evidence" data-testid="evidence" hidden=move || !is_evidence()>
                    {evidence}
                </dl>
                <div class="stack shaker-run">
                    <div class="chips" role="group" aria-label="What to change" hidden=is_evidence>
                        {TABS.map(tab)}
                    </div>
                    <RunBar />
                </div>
                <div class="card stack shaker-controls" hidden=is_evidence>
                    {controls}
                </div>
            </div>
            <div class="stack shaker-view">
                <Show when=move || audited.get() fallback=|| view! { <div class="card awaited" /> }>
                    <Shaken least=is_evidence main=move || !is_of_one_task() />
                    <div hidden=is_evidence>
                        <Distances />
                    </div>
                </Show>
            </div>
        </section>
    }
}

#[component]
fn Distances() -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    move || {
        let shaken = auditor.shaken.read();
        let (shaken, undefined) = (shaken.as_ref().ok()?, || "undefined: all tied".to_owned());
        let (tau, distance) = (shaken.distance.map(|distance| distance.tau), shaken.distance);
        Some(view! {
            <dl class="tiles">
                <div class="card">
                    <dt>"Distance moved (0 to 1)"</dt>
                    <dd data-testid="distance" data-value=tau>
                        {tau.map_or_else(undefined, |tau| format!("{tau:.3}"))}
                    </dd>
                </div>
                <div class="card">
                    <dt>"Largest move"</dt>
                    <dd>{distance.map_or_else(undefined, |distance| shake::largest_move(shaken, distance))}</dd>
                </div>
            </dl>
        })
    }
}

#[component]
fn NoiseControls() -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    let (noise, cap) = (auditor.part(|it| it.noise.clone()), auditor.part(|it| it.cap));
    let (capped, job) = auditor.consult(cap, |scores, cap| WorstNoise { scores, cap });
    let worst = Memo::new(move |_| match cap.get() {
        Some(asked) => {
            capped.get().filter(|(answered, _)| *answered == asked && !job.is_running()).map(|(_, worst)| worst)
        }
        None => auditor.case.get().map(|case| case.audit.noise.worst.clone()),
    });

    let slider = move |(task, name): (usize, String)| {
        let level = Memo::new(move |_| noise.read().get(task));
        let set = move |percent: f64| {
            auditor.change(&|it| {
                it.shake = Some(Shake::Noise);
                it.noise.set(task, Noise::level(percent / 100.0));
            });
        };
        let (value, shown) = (move || 100.0 * Noise::share(level.get()), move || shake::level(level.get()));
        let (spoken, moved) = (format!("Noise on {name}"), move || level.get() != 0);
        view! { <Slider label=name spoken max=100.0 step=0.5 value shown set class:moved=moved /> }
    };
    let tasks = Memo::new(move |_| {
        auditor.with(|findings| {
            findings
                .tasks()
                .into_iter()
                .map(|task| (task, findings.board.tasks()[task].name.clone()))
                .collect::<Vec<_>>()
        })
    });
    let caps = move || {
        let mut caps: Vec<_> = CAPS.map(|percent| Noise::level(percent / 100.0)).into();
        caps.extend(cap.get().filter(|cap| !caps.contains(cap)));
        let option = |level: Option<u32>| {
            let label = level.map_or("No cap: the paper’s search".into(), |level| {
                format!("At most {} noise", shake::level(level))
            });
            option(level.map(|level| level.to_string()).unwrap_or_default(), label, move || cap.get() == level)
        };
        [None].into_iter().chain(caps.into_iter().map(Some)).map(option).collect_view()
    };
    let set_cap = move |event| {
        let cap = event_target_value(&event).parse().ok();
        auditor.change(&|it| it.cap = cap);
    };
    let sentence = Signal::derive(move || {
        worst.get().map_or("Searching…".into(), |worst| shake::worst_noise(&worst, cap.get()))
    });
    let apply = Callback::new(move |()| {
        if let Some(Ok(Worst { change, .. })) = worst.get_untracked() {
            auditor.change(&|it| (it.shake, it.noise) = (Some(Shake::Noise), change.clone()));
        }
    });

    view! {
        <p class="fine-print">
            "Each slider makes a share of one task’s answer key random. That shrinks the task’s gaps, but keeps its order."
        </p>
        <div class="sliders" role="group" aria-label="Label noise on each task">
            {move || tasks.get().into_iter().map(slider).collect_view()}
        </div>
        <WorstCase sentence apply ready=Signal::derive(move || matches!(*worst.read(), Some(Ok(_))))>
            <select aria-label="Cap on the worst case" on:change=set_cap>
                {caps}
            </select>
        </WorstCase>
        <Failure message=move || job.failure() retry=move || auditor.try_again() />
    }
}

#[component]
pub fn WorstCase(
    sentence: Signal<String>,
    apply: Callback<()>,
    ready: Signal<bool>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    view! {
        <div class="worst">
            <p data-testid="worst">
                <b>"The worst case (sensitivity). "</b>
                {sentence}
            </p>
            <div class="actions">
                <button type="button" disabled=move || !ready.get() on:click=move |_| apply.run(())>
                    "Show the worst case"
                </button>
                {children.map(|children| children())}
                <button
                    type="button"
                    class="plain"
                    on:click=move |_| auditor.change(&|it| it.make(Change::none(auditor.shake.get_untracked())))
                >
                    "Reset"
                </button>
            </div>
        </div>
    }
}
