//! Any before-and-after pair of boards: its analysis, and everything that is shown of it.

use goodhart_documents::board::{About, Snapshot, own_id};
use goodhart_experiments::tune::compare::{self, Pair};
use goodhart_protocol::compute::Agreement;
use goodhart_protocol::files::Pack;
use goodhart_ranking::harmony::Side;
use goodhart_ranking::{Scores, Selection};
use goodhart_reports::rank::link;
use goodhart_reports::rank::settings::RankSettings;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::platform::worker;
use crate::routes::Page;
use crate::ui::job::{Job, Shared, Status};
use crate::ui::{Charts, Failure, Panels, Subject, glossed, select};

type Analysed = Shared<(Pair, [Side; 2])>;

#[derive(Clone, Copy)]
pub struct Analysis {
    job: Job,
    /// The last pair that was analysed. It stays on screen until the next one has been.
    done: RwSignal<Option<Analysed>>,
    attempt: Trigger,
}

impl Analysis {
    pub fn new(pair: Memo<Option<Pair>>) -> Self {
        let (job, done, attempt) = (Job::new(), RwSignal::new(None), Trigger::new());
        Effect::new(move || {
            attempt.track();
            let Some(pair) = pair.get() else {
                job.cancel();
                return done.set(None);
            };
            let [first, second] =
                pair.boards.each_ref().map(|board| Agreement { scores: Scores::new(board, &Selection::default()) });
            job.run(async move {
                let sides = [job.call(first).await?, job.call(second).await?];
                done.set(Some(Shared::new((pair, sides))));
                Ok(())
            });
        });
        Self { job, done, attempt }
    }

    pub fn status(self) -> Status {
        self.job.status.get()
    }

    pub fn retry(self) {
        self.attempt.notify();
    }

    pub fn verdict(self) -> Option<String> {
        self.with(compare::verdict)
    }

    pub fn taus(self) -> [Option<f64>; 2] {
        self.with(|_, sides| sides.each_ref().map(compare::mean_tau)).unwrap_or_default()
    }

    fn with<T>(self, read: impl FnOnce(&Pair, &[Side; 2]) -> T) -> Option<T> {
        self.done.get().map(|done| read(&done.0, &done.1))
    }
}

/// `about` says whose boards they are, for `#/rank`. Any children come after the main picture.
#[component]
pub fn Findings(
    analysis: Analysis,
    about: Signal<About>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let is_done = Memo::new(move |_| analysis.done.read().is_some());
    if use_context::<Subject>().is_none() {
        let size = |pair: &Pair, _: &_| {
            format!("{} models on {} tasks.", pair.boards[0].models().len(), pair.boards[0].tasks().len())
        };
        provide_context(Subject(Signal::derive(move || {
            format!("{}: {}", about.get().title, analysis.with(size).unwrap_or_default())
        })));
    }
    view! {
        <Failure message=move || analysis.job.failure() retry=move || analysis.retry() />
        <Charts main=true charts=Memo::new(move |_| analysis.with(compare::picture).unwrap_or_default()) />
        {children.map(|children| children())}
        <Show when=move || is_done.get()>
            <Rankings analysis about />
        </Show>
        <Panels panels=Memo::new(move |_| analysis.with(compare::panels).unwrap_or_default()) />
    }
}

#[component]
fn Rankings(analysis: Analysis, about: Signal<About>) -> impl IntoView {
    let (task, error) = (RwSignal::new(None::<usize>), RwSignal::new(None));
    let names = Memo::new(move |_| {
        analysis
            .with(|pair, _| pair.boards[0].tasks().iter().map(|task| task.name.clone()).collect::<Vec<_>>())
            .unwrap_or_default()
    });
    let rank_by = move || {
        task.set(None);
        let names = ["The mean of all tasks".into()].into_iter().chain(names.get());
        select(("Rank by", ""), names, || Some(0), move |place| task.set(place.checked_sub(1)))
    };
    let open = move |side: usize, when: &'static str| {
        let click = move |_| {
            let Some(board) = untrack(|| analysis.with(|pair, _| pair.boards[side].clone())) else { return };
            let about = about.get_untracked();
            let json =
                Snapshot { about: About { title: format!("{}, {when}", about.title), ..about }, board }.to_json();
            let id = own_id(&json);
            spawn_local(async move {
                let query = worker::call(Pack { json })
                    .await
                    .flatten()
                    .map(|data| link::write(&RankSettings { data: Some(data), ..RankSettings::of(&id) }));
                // The visitor may have left meanwhile.
                if error.try_set(query.clone().err()).is_none()
                    && let Ok(query) = query
                {
                    Page::Rank.open(&query);
                }
            });
        };
        view! {
            <button type="button" on:click=click>
                {format!("Shake the board {when}")}
            </button>
        }
    };
    let charts = Memo::new(move |_| {
        analysis
            .with(|pair, _| compare::ranges(pair, task.get().filter(|&task| task < names.read().len())))
            .unwrap_or_default()
    });
    view! {
        <section class="section" data-testid="rankings">
            <h2>"Who leads, and how surely?"</h2>
            <div class="actions">
                {rank_by}
                {open(0, "before tuning")}
                {open(1, "after tuning")}
            </div>
            <Failure message=error />
            <Charts charts />
        </section>
    }
}

/// For a pair that is only analysed, and not trained: the answer and the state.
#[component]
pub fn Answer(analysis: Analysis, state: Signal<&'static str>, waiting: Signal<String>) -> impl IntoView {
    view! {
        <p class="verdict" class:verdict-in=move || state.get() == "done" data-testid="verdict" aria-live="polite">
            <span data-testid="run-state" data-state=state>
                {move || glossed(&analysis.verdict().unwrap_or_else(|| waiting.get()))}
            </span>
        </p>
    }
}
