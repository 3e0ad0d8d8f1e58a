//! Starts and stops a page's experiment, and keeps its link and its state in step. Components reach it through context.

use std::sync::Arc;

use futures_channel::mpsc::{UnboundedSender, unbounded};
use goodhart_benchmark::Question;
use goodhart_datasets::Published;
use goodhart_experiments::cost::{self, TooLarge};
use goodhart_experiments::{CheatResult, Device, Finding, Mode, Settings, Source, check_items, keys};

use goodhart_link::Key;
use goodhart_protocol::Failure;
use goodhart_protocol::training::Event;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::inputs::Inputs;
use super::link::LinkState;
use super::pool::Work;
use super::state::{Phase, RunState};
use super::{address, device, pace};

use crate::platform::task::Task;
use crate::routes::Page;
use crate::ui::Subject;

/// Everything in it belongs to the page that made it. When that page goes, so do the workers.
#[derive(Clone, Copy)]
pub struct Runner {
    /// Another experiment is another address, for which the page is built afresh.
    pub mode: Mode,
    pub link: LinkState,
    pub inputs: Inputs,
    /// What the form says, with the default in place of anything out of range.
    pub settings: Memo<Settings>,
    pub phase: Memo<Phase>,
    /// What is on screen. A study may be unfinished.
    pub finding: Memo<Option<Finding>>,
    /// One that the site comes with, if the page offers those; and the same, while there is nothing else to show.
    pub recording: RwSignal<Option<Finding>>,
    recorded: Memo<Option<Finding>>,
    /// Whichever of those two is shown, if it is a single run.
    pub result: Memo<Option<Arc<CheatResult>>>,
    /// Why the finished run is not among the kept ones, if it is not.
    pub unsaved: RwSignal<Option<String>>,
    state: RwSignal<RunState>,
    task: Task,
    questions: StoredValue<Option<UnboundedSender<Question>>>,
}

impl Runner {
    /// Opens a link. It never starts training.
    pub fn provide(page: Page, query: &str) -> Self {
        let (link, shared) = LinkState::read(page, query);
        let state = RwSignal::new(RunState::opened(shared));
        let finding = Memo::new(move |_| state.read().finding.clone());
        let (recording, phase) = (RwSignal::new(None), Memo::new(move |_| state.read().phase.clone()));
        let recorded =
            Memo::new(move |_| recording.get().filter(|_| phase.get() == Phase::Idle && finding.read().is_none()));
        let runner = Self {
            mode: link.draft.read_untracked().mode,
            link,
            inputs: Inputs::new(),
            settings: Memo::new(move |_| link.draft.read().read().0),
            phase,
            recording,
            finding,
            recorded,
            result: Memo::new(move |_| match finding.get().or_else(|| recorded.get()) {
                Some(Finding::Run(run)) => Some(run),
                _ => None,
            }),
            unsaved: RwSignal::new(None),
            state,
            task: Task::new(),
            questions: StoredValue::new(None),
        };
        runner.recognise();
        provide_context(runner);
        provide_context(Subject(Signal::derive(move || runner.shown().map(|it| it.subject()).unwrap_or_default())));
        runner
    }

    /// A result in the address may be the visitor's own, from before a reload.
    fn recognise(self) {
        let (Some(finding), draft) = (self.state.get_untracked().shared, self.link.draft.get_untracked()) else {
            return;
        };
        match address::recall(draft.clone(), &finding) {
            Some(transcript) => self.state.set(RunState::kept(finding, transcript.map(Arc::new))),
            None => self.task.start(async move {
                if address::is_kept(draft, &finding).await {
                    self.state.set(RunState::kept(finding, None));
                }
            }),
        }
    }

    /// One part of the state. Its readers are woken only when that part changes.
    pub fn watch<T: PartialEq + Send + Sync + 'static>(
        self,
        part: impl Fn(&RunState) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| part(&self.state.read()))
    }

    pub fn shown(self) -> Option<Finding> {
        self.finding.get().or_else(|| self.recorded.get())
    }

    pub fn is_recorded(self) -> bool {
        self.recorded.read().is_some()
    }

    pub fn is_running(self) -> bool {
        matches!(*self.phase.read(), Phase::Running(_))
    }

    pub fn lacking(self) -> Vec<Published> {
        self.inputs.lacking(&self.settings.read())
    }

    /// The settings of the next run, with the source that it will really use.
    pub fn next_settings(self) -> Settings {
        if self.lacking().is_empty() { self.settings.get() } else { self.settings.read().with(keys::SOURCE, "builtin") }
    }

    /// The source of this run or the shared one, or else of the next run. A recording does not count.
    pub fn source(self) -> Source {
        self.finding
            .read()
            .as_ref()
            .map_or_else(|| self.next_settings().source(), |finding| finding.settings().source())
    }

    /// Why the next run would not fit in memory, if it would not.
    pub fn too_large(self) -> Option<TooLarge> {
        cost::check(&self.next_settings()).err()
    }

    pub fn can_start(self) -> bool {
        self.link.errors.read().is_empty() && self.too_large().is_none() && check_items(&self.next_settings()).is_none()
    }

    /// The link to these settings, and any result, on the page where they have all their controls.
    pub fn link_in_full(self) -> String {
        address::in_full(self.link.draft.get(), self.finding.read().as_ref().filter(|finding| finding.is_complete()))
    }

    pub fn complete_address(self) {
        self.link.complete(self.state.read_untracked().linked());
    }

    /// Changes a setting. A result belongs to its settings, so any on screen goes, unless the change is only how to
    /// look at it, or where to reproduce it or go on with it.
    pub fn set(self, key: Key, text: &str) {
        if !self.link.set(key, text) {
            return;
        }
        if !key.is_view {
            self.task.stop();
            self.state.update(|state| if keys::binds(key) { *state = RunState::default() } else { state.rest() });
        }
        self.write_address();
    }

    /// Trains, goes on with an unfinished study, or reproduces the shared result. A run that is going starts over.
    pub fn start(self) {
        if !untrack(|| self.can_start()) {
            return;
        }
        self.state.update(|state| {
            state.finding.take_if(|_| matches!(state.phase, Phase::Running(_)));
            state.begin(untrack(|| self.next_settings()), None, None);
        });
        self.write_address();
        self.task.start(async move { self.run().await.unwrap_or_else(|failure| self.hear(Event::Failed(failure))) });
    }

    pub fn cancel(self) {
        self.task.stop();
        self.state.update(RunState::rest);
    }

    /// Puts a question to the trained model.
    pub fn ask(self, question: Question) {
        self.questions.read_value().as_ref().map(|questions| questions.unbounded_send(question));
    }

    /// Shows the share of a checkpoint's download that is `done`.
    pub fn note_download(self, done: f64) {
        self.state.update(|state| state.note_download(done, js_sys::Date::now() / 1000.0));
    }

    async fn run(self) -> Result<(), Failure> {
        let Some(model) = self.inputs.model().await? else {
            self.cancel();
            return Ok(());
        };
        let settings = untrack(|| self.next_settings());
        let wanted = settings.device().or(self.state.read_untracked().shared.as_ref().map(Finding::device));
        let (mut device, mut fallback) = device::choose(&settings, wanted).await;
        let work = Work { origins: self.inputs.origins(&settings).await?, settings, model };
        loop {
            self.state.update(|state| {
                state.begin(work.settings.clone(), Some(device), fallback.clone());
                state.expected = pace::expected(&work.settings, device).filter(|_| state.inherited == 0);
            });
            let (sender, questions) = unbounded();
            self.questions.set_value(Some(sender));
            let lacks = |index| self.state.read_untracked().lacks(index);
            let Err(failure) = work.run(device, lacks, questions, |event| self.hear(event)).await else {
                return Ok(());
            };
            (device, fallback) =
                (Device::Cpu, Some(self.state.read_untracked().reason_to_fall_back(&failure).ok_or(failure)?));
        }
    }

    fn hear(self, event: Event) {
        let adds = matches!(event, Event::Done { .. } | Event::Tried { .. } | Event::Tuned(_));
        let inherited = self.state.read_untracked().inherited;
        self.state.update(|state| state.apply(event, js_sys::Date::now() / 1000.0));
        if !adds {
            return;
        }
        self.write_address();
        let state = self.state.get_untracked();
        match state.finding.filter(Finding::is_complete).zip(state.device) {
            Some((finding, device)) => {
                if inherited == 0 && self.mode != Mode::Tune && !self.mode.is_pretrained() {
                    pace::learn(finding.settings(), device, state.seconds);
                }
                let draft = self.link.draft.get_untracked();
                address::remember(draft.clone(), &finding, state.transcript.as_deref());
                spawn_local(async move { _ = self.unsaved.try_set(address::keep(draft, finding).await.err()) });
            }
            // The models that were already there came from other items, and must be trained again.
            None if state.inherited < inherited => {
                self.cancel();
                self.start();
            }
            None => {}
        }
    }

    fn write_address(self) {
        self.unsaved.set(None);
        self.link.write(self.state.read_untracked().linked());
    }
}
