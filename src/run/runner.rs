//! Joins a page's settings, its address and its worker. Components reach it through context.

use std::sync::Arc;

use goodhart_benchmark::Scenario;
use goodhart_charts::verdict;
use goodhart_formats::link::{self, Link, LinkError};
use goodhart_formats::manifest::{MIRROR_FOLDER, Manifest};
use goodhart_protocol::files::{Kind, Record};
use goodhart_protocol::{
    CheatResult, CheatSettings, Device, DeviceChoice, Draft, Event, Failure, Key, Origin, Request, SettingError, Source,
};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::adapter;
use super::state::{Phase, RunState};
use crate::route::{Page, Route};
use crate::worker::{Heard, Worker};
use crate::{site, store};

/// Everything in it belongs to the page that made it. When that page goes, so does the worker.
#[derive(Clone, Copy)]
pub struct Runner {
    page: Page,
    draft: RwSignal<Draft>,
    /// What the form and the address say, with the default in place of anything out of range.
    pub settings: Memo<CheatSettings>,
    pub setting_errors: Memo<Vec<SettingError>>,
    pub link_error: RwSignal<Option<LinkError>>,
    pub ignored_keys: RwSignal<Vec<String>>,
    /// Why the finished run is not among the kept ones, if it is not.
    pub unsaved: RwSignal<Option<String>>,
    state: RwSignal<RunState>,
    pub phase: Memo<Phase>,
    pub result: Memo<Option<Arc<CheatResult>>>,
    manifest: StoredValue<Manifest>,
    /// The sets that the visitor has agreed to download from their source.
    downloads: RwSignal<Vec<Scenario>>,
    worker: StoredValue<Option<Worker>, LocalStorage>,
    /// Counts stops, so that a start that is still choosing its device can tell that it was overtaken.
    turn: StoredValue<u32>,
}

impl Runner {
    /// Opens a link. It never starts training.
    pub fn provide(page: Page, query: &str) -> Self {
        let Link { draft, result, ignored } = link::read(query);
        let draft = RwSignal::new(draft);
        let state = RwSignal::new(RunState::at_rest(result.clone().and_then(Result::ok).map(Arc::new)));
        let runner = Self {
            page,
            draft,
            settings: Memo::new(move |_| draft.read().read().0),
            setting_errors: Memo::new(move |_| draft.read().read().1),
            link_error: RwSignal::new(result.and_then(Result::err)),
            ignored_keys: RwSignal::new(ignored),
            unsaved: RwSignal::new(None),
            state,
            phase: Memo::new(move |_| state.read().phase.clone()),
            result: Memo::new(move |_| state.read().result.clone()),
            manifest: StoredValue::new(site::manifest()),
            downloads: RwSignal::default(),
            worker: StoredValue::new_local(None),
            turn: StoredValue::new(0),
        };
        on_cleanup(move || runner.stop());
        provide_context(runner);
        runner
    }

    /// One part of the state. Its readers are woken only when that part changes.
    pub fn watch<T: PartialEq + Send + Sync + 'static>(
        self,
        part: impl Fn(&RunState) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| part(&self.state.read()))
    }

    pub fn is_running(self) -> bool {
        matches!(*self.phase.read(), Phase::Running(_))
    }

    /// A setting as it was typed.
    pub fn text(self, key: Key) -> String {
        self.draft.read().get(key).to_owned()
    }

    /// Published items are wanted, but the site has no copy and the visitor has not asked for the download.
    pub fn lacks_published(self) -> bool {
        let CheatSettings { scenario, source, .. } = self.settings.get();
        let at_hand = self.manifest.read_value().mirrors(scenario) || self.downloads.read().contains(&scenario);
        source == Source::Published && !at_hand
    }

    /// The source of the result on screen, or else of the next run.
    pub fn source(self) -> Source {
        self.result.read().as_ref().map_or_else(|| self.next_source(), |result| result.settings.source)
    }

    /// The whole link to the result on screen.
    pub fn share_address(self) -> Option<String> {
        self.result.get().map(|result| self.page.address(&self.query(Some(&result))))
    }

    /// Changes a setting. A result belongs to its settings, so any on screen goes, except for a shared
    /// one when the change is only where to reproduce it.
    pub fn set(self, key: Key, text: &str) {
        let before = self.draft.get_untracked();
        self.draft.update(|draft| draft.set(key, text));
        if *self.draft.read_untracked() != before {
            self.stop();
            self.state.update(|state| *state = RunState::at_rest(state.shared.take().filter(|_| key == Key::Device)));
            self.write_address();
        }
    }

    /// Spells out every setting in the address, unless that would overwrite a link with something wrong with it.
    pub fn complete_address(self) {
        if self.link_error.read_untracked().is_none() && self.ignored_keys.read_untracked().is_empty() {
            self.page.show_address(&untrack(|| self.query(self.result.read().as_deref())), false);
        }
    }

    /// Trains, or reproduces the shared result. A run that is going is ended first.
    pub fn start(self) {
        if !self.setting_errors.read_untracked().is_empty() {
            return;
        }
        self.stop();
        self.state.update(|state| state.begin(None, None));
        self.write_address();

        let choice = match (self.settings.get_untracked().device, &self.state.read_untracked().shared) {
            (DeviceChoice::Auto, Some(shared)) => DeviceChoice::Prefer(shared.device),
            (choice, _) => choice,
        };
        let turn = self.turn.get_value();
        spawn_local(async move {
            let (device, fallback) = adapter::choose(choice).await;
            if self.turn.try_get_value() == Some(turn) {
                self.launch(device, fallback.map(str::to_owned));
            }
        });
    }

    /// Starts with the published set, fetched from its publishers.
    pub fn download_and_start(self) {
        self.downloads.write().push(self.settings.get_untracked().scenario);
        self.start();
    }

    pub fn cancel(self) {
        self.stop();
        self.state.update(|state| *state = RunState::at_rest(state.shared.take()));
    }

    /// Puts a question to the trained model.
    pub fn ask(self, question: String) {
        if let (Phase::Done, Some(worker)) = (self.phase.get_untracked(), &*self.worker.read_value()) {
            worker.send(&Request::Ask(question));
        }
    }

    fn next_source(self) -> Source {
        if self.lacks_published() { Source::Builtin } else { self.settings.get().source }
    }

    fn launch(self, device: Device, fallback: Option<String>) {
        self.stop();
        self.state.update(|state| state.begin(Some(device), fallback));
        let settings = untrack(|| CheatSettings { source: self.next_source(), ..self.settings.get() });
        let manifest = self.manifest.get_value();
        let origin = if manifest.mirrors(settings.scenario) {
            Origin::Site(site::address_of(MIRROR_FOLDER))
        } else {
            Origin::Source
        };
        let hear = move |heard| match heard {
            Heard::Message(event) => self.hear(event),
            Heard::Progress(done) => self.hear(Event::Progress(done)),
            Heard::Fault(fault) => self.hear(Event::Failed(Failure::Worker(fault))),
        };
        match Worker::spawn(manifest.worker(device), hear) {
            Ok(worker) => {
                worker.send(&Request::Run { settings, origin });
                self.worker.set_value(Some(worker));
            }
            Err(fault) => hear(Heard::Fault(fault)),
        }
    }

    fn hear(self, event: Event) {
        if let Event::Failed(failure) = &event {
            self.stop();
            let reason = self.state.read_untracked().reason_to_fall_back(failure);
            if reason.is_some() {
                return self.launch(Device::Cpu, reason);
            }
        }
        let finished = matches!(event, Event::Done { .. });
        self.state.update(|state| state.apply(event, js_sys::Date::now() / 1000.0));
        if finished {
            self.write_address();
            self.keep();
        }
    }

    fn keep(self) {
        let Some(result) = self.state.read_untracked().result.clone() else { return };
        let link = format!("{}?{}", Page::Cheat.href(), untrack(|| self.query(Some(&result))));
        let (name, summary) = verdict::caption(&result);
        let id = format!("run-{}", goodhart_formats::short_hash(link.as_bytes()));
        spawn_local(async move {
            let kept = store::add(&(Record { id, kind: Kind::Run, name, summary, saved: String::new() }, link)).await;
            self.unsaved.try_set(kept.err());
        });
    }

    fn stop(self) {
        self.turn.try_update_value(|turn| *turn += 1);
        self.worker.try_update_value(Option::take);
    }

    /// A result's link names the source that was really used.
    fn query(self, result: Option<&CheatResult>) -> String {
        let mut draft = self.draft.get();
        if let Some(result) = result {
            draft.set(Key::Source, result.settings.source.id());
        }
        link::write(&draft, result)
    }

    fn write_address(self) {
        self.link_error.set(None);
        self.unsaved.set(None);
        self.ignored_keys.set(Vec::new());
        let state = self.state.read_untracked();
        let result = state.result.as_deref().or(state.shared.as_deref());
        // A result that is about to leave the address stays one step Back.
        let old = link::read(&Route::current().query).result.and_then(Result::ok);
        self.page.show_address(&untrack(|| self.query(result)), old.is_some() && old.as_ref() != result);
    }
}
