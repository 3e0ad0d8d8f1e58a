//! Joins a page's settings, its address and its workers. Components reach it through context.

use std::pin::Pin;
use std::sync::Arc;

use goodhart_benchmark::{Dataset, Question};
use goodhart_formats::link::{self, Link, LinkError};
use goodhart_formats::manifest::{MIRROR_FOLDER, Manifest};
use goodhart_protocol::{
    CheatResult, CheatSettings, Device, DeviceChoice, Draft, Event, Failure, Finding, Key, Mode, ModelFiles, Origin,
    Published, SettingError, Source,
};
use goodhart_study::cost::{self, TooLarge};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::address::Place;
use super::crew::Crew;
use super::state::{Phase, RunState};
use super::{adapter, address, pace};
use crate::route::Page;
use crate::site;

/// Something to be fetched before a run can start. Only the page that has one links its code.
#[derive(Clone, Copy)]
pub struct Gate {
    /// The main button's label, given its usual one.
    pub label: Callback<&'static str, String>,
    /// It ends by calling [`Runner::resume`].
    pub open: Callback<Turn>,
}

/// Finds the items of a kept benchmark by its id. Only the pages that offer one link its code.
pub type Finder = fn(String) -> Pin<Box<dyn Future<Output = Option<Dataset>>>>;

/// One press of the main button. It is overtaken by the next, and by any stop.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Turn(u32);

/// Everything in it belongs to the page that made it. When that page goes, so do the workers.
#[derive(Clone, Copy)]
pub struct Runner {
    pub place: RwSignal<Place>,
    /// Another experiment is another address, for which the page is built afresh.
    pub mode: Mode,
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
    /// What is on screen. A study may be unfinished.
    pub finding: Memo<Option<Finding>>,
    /// The same, if it is a single run.
    pub result: Memo<Option<Arc<CheatResult>>>,
    manifest: StoredValue<Manifest>,
    /// The sets that the visitor has agreed to download from their source.
    downloads: RwSignal<Vec<Published>>,
    crew: StoredValue<Option<Crew>, LocalStorage>,
    turn: StoredValue<Turn>,
    gate: StoredValue<Option<Gate>>,
    /// What the gate last let through.
    model: StoredValue<ModelFiles>,
    pub finder: StoredValue<Option<Finder>>,
    /// What it last found.
    own: StoredValue<Option<Dataset>>,
}

impl Runner {
    /// Opens a link. It never starts training.
    pub fn provide(page: Page, query: &str) -> Self {
        let Link { draft, result, ignored } = link::read_among(query, page.modes());
        let (mode, draft) = (draft.mode(), RwSignal::new(draft));
        let state = RwSignal::new(RunState::opened(result.clone().and_then(Result::ok)));
        let finding = Memo::new(move |_| state.read().finding.clone());
        let runner = Self {
            place: RwSignal::new(Place::on(page)),
            mode,
            draft,
            settings: Memo::new(move |_| draft.read().read().0),
            setting_errors: Memo::new(move |_| draft.read().read().1),
            link_error: RwSignal::new(result.and_then(Result::err)),
            ignored_keys: RwSignal::new(ignored),
            unsaved: RwSignal::new(None),
            state,
            phase: Memo::new(move |_| state.read().phase.clone()),
            finding,
            result: Memo::new(move |_| if let Some(Finding::Run(run)) = finding.get() { Some(run) } else { None }),
            manifest: StoredValue::new(site::manifest()),
            downloads: RwSignal::default(),
            crew: StoredValue::new_local(None),
            turn: StoredValue::default(),
            gate: StoredValue::default(),
            model: StoredValue::default(),
            finder: StoredValue::default(),
            own: StoredValue::default(),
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

    /// The published sets that are wanted, where the site has no copy and the visitor has not asked for the download.
    pub fn lacking(self) -> Vec<Published> {
        let settings = self.settings.get();
        let at_hand = |set| self.manifest.read_value().mirrors(set) || self.downloads.read().contains(&set);
        settings.sets().into_iter().filter(|&it| settings.source == Source::Published && !at_hand(it)).collect()
    }

    /// The settings of the next run, with the source that it will really use.
    pub fn next_settings(self) -> CheatSettings {
        let settings = self.settings.get();
        if self.lacking().is_empty() { settings } else { CheatSettings { source: Source::Builtin, ..settings } }
    }

    /// The source of the result on screen, or else of the next run.
    pub fn source(self) -> Source {
        self.finding.read().as_ref().map_or_else(|| self.next_settings().source, |finding| finding.settings().source)
    }

    /// Why the next run would not fit in memory, if it would not.
    pub fn too_large(self) -> Option<TooLarge> {
        cost::check(&self.next_settings()).err()
    }

    pub fn can_start(self) -> bool {
        self.setting_errors.read().is_empty() && self.too_large().is_none()
    }

    /// The whole link to the finished result on screen.
    pub fn share_address(self) -> Option<String> {
        let finding = self.finding.get().filter(Finding::is_complete)?;
        let Place { page, keys, .. } = self.place.get();
        Some(page.address(&(keys + &address::query(self.draft.get(), Some(&finding)))))
    }

    /// The link to these settings, and any result, on the page where they have all their controls.
    pub fn link_in_full(self) -> String {
        address::in_full(self.draft.get(), self.finding.read().as_ref().filter(|finding| finding.is_complete()))
    }

    /// Changes a setting. A result belongs to its settings, so any on screen goes, unless the change is only how to
    /// look at it, or where to reproduce it or go on with it.
    pub fn set(self, key: Key, text: &str) {
        let before = self.draft.get_untracked();
        self.draft.update(|draft| draft.set(key, text));
        if *self.draft.read_untracked() == before {
            return;
        }
        if !key.is_view() {
            self.stop();
            self.state.update(|state| if key.binds() { *state = RunState::default() } else { state.rest() });
        }
        self.write_address();
    }

    /// Spells out every setting in the address, unless that would overwrite a link with something wrong with it.
    pub fn complete_address(self) {
        if self.link_error.read_untracked().is_none() && self.ignored_keys.read_untracked().is_empty() {
            let query = address::query(self.draft.get_untracked(), self.state.read_untracked().linked());
            self.place.read_untracked().write(&query, false);
        }
    }

    /// Trains, goes on with an unfinished study, or reproduces the shared result. A run that is going starts over.
    pub fn start(self) {
        if !untrack(|| self.can_start()) {
            return;
        }
        self.stop();
        self.state.update(|state| {
            state.finding.take_if(|_| matches!(state.phase, Phase::Running(_)));
            state.begin(untrack(|| self.next_settings()), None, None);
        });
        self.write_address();
        match self.gate.get_value() {
            Some(gate) => gate.open.run(self.turn.get_value()),
            None => self.choose_device(),
        }
    }

    pub fn set_gate(self, gate: Gate) {
        self.gate.set_value(Some(gate));
    }

    /// The main button's label, given its `usual` one.
    pub fn label(self, usual: &'static str) -> String {
        self.gate.get_value().map_or(usual.into(), |gate| gate.label.run(usual))
    }

    /// Shows the share of a gate's download that is `done`, and says whether it is still wanted.
    pub fn note_download(self, turn: Turn, done: f64) -> bool {
        let wanted = self.turn.try_get_value() == Some(turn);
        if wanted {
            self.state.update(|state| state.note_download(done, js_sys::Date::now() / 1000.0));
        }
        wanted
    }

    /// Goes on with what a gate has fetched, or if that is nothing yet, waits for another press.
    pub fn resume(self, turn: Turn, fetched: Result<Option<ModelFiles>, Failure>) {
        match fetched {
            _ if self.turn.try_get_value() != Some(turn) => {}
            Ok(Some(model)) => {
                self.model.set_value(model);
                self.choose_device();
            }
            Ok(None) => self.cancel(),
            Err(failure) => self.hear(0, Event::Failed(failure)),
        }
    }

    fn choose_device(self) {
        let choice = match (self.settings.get_untracked().device, &self.state.read_untracked().shared) {
            (DeviceChoice::Auto, Some(shared)) => DeviceChoice::Prefer(shared.device()),
            (choice, _) => choice,
        };
        let (turn, settings) = (self.turn.get_value(), self.settings.get_untracked());
        let finding =
            self.finder.get_value().filter(|_| settings.source == Source::Own).map(|find| find(settings.get(Key::Set)));
        spawn_local(async move {
            let (device, fallback) = adapter::choose(choice, pace::quicker(&settings)).await;
            let own = if let Some(finding) = finding { finding.await } else { None };
            match own {
                _ if self.turn.try_get_value() != Some(turn) => {}
                None if settings.source == Source::Own => self.hear(0, Event::Failed(Failure::NoBenchmark)),
                own => {
                    self.own.set_value(own);
                    self.launch(device, fallback.map(str::to_owned));
                }
            }
        });
    }

    /// Starts with the published sets, fetched from their publishers.
    pub fn download_and_start(self) {
        let lacking = untrack(|| self.lacking());
        self.downloads.write().extend(lacking);
        // That button does not say how large a model is.
        if untrack(|| self.label("")).is_empty() {
            self.start();
        }
    }

    pub fn cancel(self) {
        self.stop();
        self.state.update(RunState::rest);
    }

    /// Puts a question to the trained model.
    pub fn ask(self, question: Question) {
        if let Some(crew) = &*self.crew.read_value() {
            crew.ask(question);
        }
    }

    fn launch(self, device: Device, fallback: Option<String>) {
        self.stop();
        let (settings, manifest) = (untrack(|| self.next_settings()), self.manifest.get_value());
        self.state.update(|state| {
            state.begin(settings, Some(device), fallback);
            state.expected = pace::expected(&settings, device).filter(|_| state.inherited == 0);
        });
        let origin = |set| match manifest.mirrors(set) {
            true => Origin::Site(site::address_of(MIRROR_FOLDER)),
            false => Origin::Source,
        };
        let origins = settings.sets().into_iter().map(origin).chain(self.own.get_value().map(Origin::Own));
        let work = (settings, origins.collect(), self.model.get_value());
        let script = if self.mode.is_pretrained() {
            &manifest.language_workers[device as usize]
        } else {
            manifest.worker(device)
        };
        let wanted = |index| self.state.read_untracked().lacks(index);
        match Crew::start(work, wanted, (device, script), move |worker, event| self.hear(worker, event)) {
            Ok(crew) => self.crew.set_value(Some(crew)),
            Err(fault) => self.hear(0, Event::Failed(Failure::Worker(fault))),
        }
    }

    fn hear(self, worker: usize, event: Event) {
        if let Event::Failed(failure) = &event {
            self.stop();
            let reason = self.state.read_untracked().reason_to_fall_back(failure);
            if reason.is_some() {
                return self.launch(Device::Cpu, reason);
            }
        }
        let event = match &mut *self.crew.write_value() {
            Some(crew) => crew.follow(worker, event),
            None => event,
        };
        let adds = matches!(event, Event::Done { .. } | Event::Tried { .. } | Event::Tuned(_));
        let inherited = self.state.read_untracked().inherited;
        self.state.update(|state| state.apply(event, js_sys::Date::now() / 1000.0));
        if !adds {
            return;
        }
        self.write_address();
        let state = self.state.read_untracked().clone();
        match (state.finding, state.device) {
            (Some(finding), Some(device)) if finding.is_complete() => self.finish(finding, device, inherited == 0),
            // The models that were already there came from other items, and must be trained again.
            (_, Some(device)) if state.inherited < inherited => self.launch(device, state.fallback),
            _ => {}
        }
    }

    fn finish(self, finding: Finding, device: Device, in_one_go: bool) {
        if in_one_go && self.mode != Mode::Tune && !self.mode.is_pretrained() {
            pace::learn(finding.settings(), device, self.state.read_untracked().seconds);
        }
        let draft = self.draft.get_untracked();
        spawn_local(async move { drop(self.unsaved.try_set(address::keep(draft, finding).await.err())) });
    }

    fn stop(self) {
        self.turn.try_update_value(|turn| turn.0 += 1);
        self.crew.try_update_value(Option::take);
    }

    fn write_address(self) {
        self.link_error.set(None);
        self.unsaved.set(None);
        self.ignored_keys.set(Vec::new());
        address::show(&self.place.read_untracked(), self.draft.get_untracked(), self.state.read_untracked().linked());
    }
}
