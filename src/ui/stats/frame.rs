//! What the four pages share: the answer, the controls, the pictures and the ways out.

use goodhart_datasets::Published;
use goodhart_datasets::catalogue::{self, File};
use goodhart_link::Form;
use goodhart_plot::{Account, Moves};
use goodhart_protocol::files::WriteOwn;
use goodhart_reports::stats::{ALL_TASKS, About, Data, Found};
use goodhart_words::download_size;
use leptos::prelude::*;

use super::Inquiry;
use crate::platform::save::Content;
use crate::routes::Route;
use crate::ui::job::Status;
use crate::ui::{
    Charts, Credits, DownloadOffer, Failure, Narration, Panels, Progress, Prose, RunButton, Sentence, ShareBox,
    Subject, Warnings,
};

/// What the main button says and does, once there is an answer.
pub type Action = (Signal<&'static str>, Callback<()>);

/// The children are the controls. `more` follows the main pictures.
#[component]
pub fn Frame(
    tell: fn(&Found, &About, &Form) -> Option<Account>,
    prose: &'static str,
    #[prop(optional_no_strip)] action: Option<Action>,
    /// The way to the answer, for a page that goes a move at a time.
    #[prop(optional)]
    moves: Option<fn(&Found, &Form) -> Option<Moves>>,
    #[prop(optional, into)] tabs: ViewFn,
    #[prop(optional, into)] more: ViewFn,
    children: Children,
) -> impl IntoView {
    let inquiry = expect_context::<Inquiry>();
    let account = Memo::new(move |_| {
        let answer = inquiry.answer()?;
        tell(answer.found.as_ref().ok()?, &answer.about, &inquiry.form.read())
    });
    let way = Memo::new(move |_| moves?(inquiry.answer()?.found.as_ref().ok()?, &inquiry.form.read()));
    // A link with settings opens on its answer.
    let reached = RwSignal::new(if Route::current().query.is_empty() { 0 } else { usize::MAX });
    let last = move || way.read().as_ref().map_or(0, |way| way.moves.len().saturating_sub(1));
    let at = Memo::new(move |_| reached.get().min(last()));
    let current = Memo::new(move |_| way.read().as_ref()?.moves.get(at.get()).cloned());
    let next = (Signal::stored("Next move"), Callback::new(move |()| reached.set(at.get_untracked() + 1)));
    let action = move || if at.get() < last() { Some(next) } else { action };
    let status = Memo::new(move |_| inquiry.status());
    let waiting = move || if status.read().is_running() { "Working it out…" } else { "There is no answer yet." };
    let text = Signal::derive(move || match status.get() {
        Status::Running { .. } if inquiry.intake.is_running() => "Reading your files…".into(),
        Status::Running { .. } => "Working…".into(),
        Status::Done => "Worked out in this tab.".into(),
        Status::Idle => "Stopped.".into(),
        Status::Failed(_) => "It could not be done.".to_owned(),
    });
    let live = move || action().filter(|_| matches!(status.get(), Status::Done | Status::Running { .. }));
    let label = move || match live() {
        Some((label, _)) => label.get(),
        None if !inquiry.form.read().errors().is_empty() => "Use the defaults instead",
        None => "Work it out again",
    };
    let warnings = Signal::derive(move || {
        [inquiry.notes.get(), inquiry.answer().map(|it| it.about.warnings.clone()).unwrap_or_default()].concat()
    });
    let credits = move || {
        let set = inquiry.source()?.published?;
        Some(view! {
            <p class="fine-print" data-testid="credits">
                <Credits set />
                {catalogue::set(set).about}
            </p>
        })
    };
    let source = move || match inquiry.source()?.data {
        Data::Own(..) => Some("own"),
        Data::Published(..) => Some("published"),
        Data::Simulated => Some("builtin"),
    };

    let subject = move || {
        let data = inquiry
            .source()?
            .published
            .map_or(if inquiry.is_simulated() { "A simulation" } else { "Own data" }, Published::name);
        let About { names, chosen, .. } = &inquiry.answer()?.about;
        Some(
            names
                .get(*chosen)
                .filter(|&name| name != data)
                .map_or(format!("{data}."), |name| format!("{data}: {name}.")),
        )
    };
    provide_context(Subject(Signal::derive(move || subject().unwrap_or_default())));
    let verdict = move || {
        view! {
            <Sentence
                text=move || account.read().as_ref().map_or(waiting(), |it| &it.verdict).to_owned()
                is_final=move || account.read().is_some()
                tag=move || inquiry.is_simulated().then_some("Simulation")
            />
        }
    };
    let opening = view! {
        <p class="lede" data-testid="situation">{move || way.get().map(|way| way.situation)}</p>
        <Show when=move || current.read().is_some()>
            <Narration
                label=move || format!("Move {} of {}", at.get() + 1, last() + 1)
                text=move || current.get().map(|it| it.0).unwrap_or_default()
            />
        </Show>
    };
    let charts =
        Memo::new(move |_| current.get().map(|it| it.1).or(account.get().map(|it| it.charts)).unwrap_or_default());

    view! {
        <div class="headline">
            <h1>{inquiry.page.question()}</h1>
            {tabs.run()}
            {if moves.is_some() { opening.into_any() } else { verdict().into_any() }}
        </div>
        <div class="card controls">
            <div class="choices" data-testid="source" data-value=source>
                {children()}
            </div>
            <div class="run-bar">
                <RunButton label repeats=move || { at.get() < last() } press=move || live().map_or_else(|| inquiry.retry(), |(_, act)| act.run(())) />
                <Show when=move || { at.get() > 0 }>
                    <button type="button" class="plain" on:click=move |_| reached.set(0)>
                        "From the start"
                    </button>
                </Show>
                <Progress status text cancel=move || inquiry.cancel() />
            </div>
        </div>
        <Failure message=move || inquiry.failure() />
        <Offer />
        <Warnings warnings />
        <Charts charts main=true />
        {moves.map(|_| view! { <div class="headline">{verdict()}</div> })}
        {more.run()}
        <Show when=move || account.read().is_some()>
            <Sharing />
        </Show>
        <Panels panels=Memo::new(move |_| account.read().iter().flat_map(|it| it.panels.clone()).collect()) />
        <Prose path=prose>{credits}</Prose>
    }
}

/// The download of a published set that the site lacks.
#[component]
fn Offer() -> impl IntoView {
    let inquiry = expect_context::<Inquiry>();
    move || {
        let set = inquiry.source()?.lacking?;
        let message = format!(
            "This site has no copy of {}, so a simulation stands in. You can fetch the real data from {}.",
            set.name(),
            File::HOST,
        );
        let label = format!("Download {}", download_size(catalogue::set(set).bytes() as u64));
        Some(view! { <DownloadOffer message label accept=move || inquiry.agreed.set(true) /> })
    }
}

#[component]
fn Sharing() -> impl IntoView {
    let inquiry = expect_context::<Inquiry>();
    let link = Memo::new(move |_| format!("{}?{}", inquiry.page.href(), inquiry.shared_form().write()));
    let file = Callback::new(move |()| match &inquiry.source()?.data {
        Data::Own(json, _) => {
            let About { names, chosen, .. } = &inquiry.answer()?.about;
            let task = names.get(*chosen).cloned().filter(|task| task != ALL_TASKS);
            Some((names.first()?.clone(), Content::made(WriteOwn { json: json.clone(), task })))
        }
        _ => None,
    });
    view! { <ShareBox link file /> }
}
