//! The main button, the run's progress, and what it really runs on.

use goodhart_experiments::common::names::set_name;
use goodhart_experiments::{Finding, Mode, Source};
use goodhart_protocol::training::Stage;
use goodhart_words::count;
use leptos::prelude::*;

use crate::ui::run::{Phase, Runner};
use crate::ui::{LinkBox, RunButton, StatusLine, time_left};

/// A page can have its own `label` for the button, and something to do `before` each run.
#[component]
pub fn RunBar(
    #[prop(optional, into)] label: MaybeProp<&'static str>,
    #[prop(optional)] before: Option<Callback<()>>,
) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let is_shared = runner.watch(|state| state.shared.is_some());
    let done = runner.watch(|state| (state.done * 100.0).round());
    let seconds_left = runner.watch(|state| state.seconds_left().map(f64::ceil));
    let seconds = runner.watch(|state| state.seconds);
    let inherited = runner.watch(|state| state.inherited);
    // Of a study with several models, how many are done.
    let so_far = move || match runner.finding.get() {
        Some(Finding::Study(study)) if study.trials.len() > 1 => Some((study.done(), study.trials.len())),
        _ => None,
    };
    let models = move || runner.settings.read().plans().len();

    let label = move || match runner.phase.get() {
        Phase::Running(_) => "Start over",
        _ if let Some(own) = label.get() => own,
        _ if is_shared.get() => "Reproduce",
        Phase::Done | Phase::Kept => "Run again",
        Phase::Failed(_) => "Try again",
        Phase::Idle if so_far().is_some() => "Go on",
        Phase::Idle | Phase::Shared if runner.mode == Mode::Tune => "Test, tune, and test again",
        Phase::Idle | Phase::Shared if runner.mode.is_study() && models() > 1 => "Train the models",
        Phase::Idle | Phase::Shared => "Train the cheater",
    };
    let counted = move || so_far().map(|(done, all)| format!("{done} of {all} models are done"));
    let status = move || match runner.phase.get() {
        Phase::Idle if !runner.can_start() => "A setting needs mending first.".into(),
        Phase::Idle if runner.is_recorded() => {
            "This is a recording of the default settings. Your run replaces it.".into()
        }
        Phase::Idle => counted().map_or("It trains right here, in this tab.".into(), |done| {
            done + ", and are kept in this page’s address."
        }),
        Phase::Running(Stage::Downloading) => "Downloading the model…".into(),
        Phase::Running(Stage::Loading) if runner.mode.is_pretrained() => "Reading the model and the questions…".into(),
        Phase::Running(Stage::Starting) => "Loading the trainer…".into(),
        Phase::Running(Stage::Checking) => "Checking WebGPU against the CPU…".into(),
        Phase::Running(Stage::Loading) => "Fetching the questions…".into(),
        Phase::Running(Stage::Training) => counted().map_or("Training…".into(), |done| format!("Training: {done}…")),
        Phase::Done if inherited.get() > 0 => format!(
            "Finished in {:.1} seconds, with {} from before.",
            seconds.get(),
            count(inherited.get() as u32, "model")
        ),
        Phase::Done => format!("Trained and tested in {:.1} seconds.", seconds.get()),
        Phase::Kept => "Your own run, from earlier.".into(),
        Phase::Shared => "A shared result: it comes from the link, and has not been checked here.".into(),
        Phase::Failed(_) => "The run failed.".to_owned(),
    };

    let press = move || {
        before.inspect(|before| before.run(()));
        runner.start();
    };
    // A screen reader hears of each quarter, and not of each step.
    let quarter = Memo::new(move |_| (done.get() / 25.0) as u32 * 25);
    let announced = move || (runner.is_running() && quarter.get() > 0).then(|| format!("{}% done", quarter.get()));

    let label = move || if runner.is_running() { label().into() } else { runner.inputs.label(label()) };
    let primary = move || !matches!(runner.phase.get(), Phase::Running(_) | Phase::Done | Phase::Kept);
    view! {
        <div class="run-bar">
            <RunButton label primary press />
            <Show when=move || runner.is_running()>
                <button type="button" data-testid="cancel" on:click=move |_| runner.cancel()>
                    "Cancel"
                </button>
            </Show>
            <StatusLine state=move || runner.phase.read().into_str() text=status done=move || Some(done.get() / 100.0)>
                <span class="quiet">{move || seconds_left.get().map(time_left)}</span>
            </StatusLine>
            <span class="unseen" aria-live="polite">
                {announced}
            </span>
            <Provenance />
        </div>
    }
}

/// The source and the device really used, and why, if the device is not the one that was wanted.
#[component]
fn Provenance() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let device = runner.watch(|state| state.device.map(|device| (device, state.fallback.clone(), state.difference)));

    let source = move || {
        let scenario = runner.settings.get().scenario();
        match (runner.source(), runner.mode.is_grid()) {
            (Source::Own, _) => "your own".into(),
            (Source::Published, _) if runner.mode == Mode::Tune => "five published sets".into(),
            (Source::Builtin, _) if runner.mode == Mode::Tune => "five generated tasks".into(),
            (Source::Published, true) => "published, three of the ten sets being stand-ins".into(),
            (Source::Published, false) => format!("published {}", set_name(scenario, Source::Published)),
            (Source::Builtin, true) => "generated, in the style of HELM Lite’s ten".into(),
            (Source::Builtin, false) => format!("generated, in the style of {}", scenario.name()),
        }
    };
    let device = move || {
        device.get().map(|(device, fallback, difference)| {
            let name = device.label();
            let remark =
                fallback.or(difference.map(|gap| format!("It matched the CPU to {gap:.6} in a start-up check")));
            view! {
                " Device: "
                <b data-testid="device" data-value=device.into_str() data-difference=difference>
                    {name}
                </b>
                ". "
                {remark.map(|remark| view! { <span data-testid="device-remark">{remark}"."</span> })}
            }
        })
    };

    view! {
        <p class="provenance">
            "Questions: " <b data-testid="source" data-value=move || runner.source().into_str()>
                {source}
            </b> "." {device}
        </p>
    }
}

/// The link to the finished result on screen.
#[component]
pub fn Share() -> impl IntoView {
    let runner = expect_context::<Runner>();
    move || {
        let address = runner.link.share(&runner.finding.get().filter(Finding::is_complete)?);
        Some(view! { <LinkBox address label="Send this result to a friend" /> })
    }
}
