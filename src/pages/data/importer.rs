//! Joins the files in hand, the corrections to their reading, the files worker and the browser's storage.

use std::cell::Cell;

use futures_channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};

use goodhart_documents::record::{Kind, Record};
use goodhart_import::reading::{Choices, Input};

use goodhart_protocol::files::{Read, ReadResults};
use goodhart_reports::rank::link;
use goodhart_reports::rank::settings::RankSettings;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::platform::files::{self, Handle};
use crate::platform::storage;
use crate::routes::Page;

use crate::ui::job::{Job, Shared, Status};
use crate::ui::saved;

/// Files, the corrections to them, and their reading.
type Held = (Vec<Input>, Choices, Option<Shared<Read>>);

thread_local! {
/// What was in hand when the page was left, so that Back finds it.
static LEFT: Cell<Held> = Cell::default();
/// The records that the files in hand have added to storage.
static DRAFTS: Cell<Vec<Record>> = Cell::default();
}

#[derive(Clone, Copy)]
pub struct Importer {
    inputs: StoredValue<Vec<Input>>,
    pub choices: RwSignal<Choices>,
    pub read: RwSignal<Option<Shared<Read>>>,
    /// The files and corrections that the last drop replaced.
    pub replaced: RwSignal<Option<Held>>,

    pub job: Job,
    /// Readings to be saved, each with whether it corrects the one before.
    to_keep: StoredValue<UnboundedSender<(Shared<Read>, bool)>>,
    /// `None` until storage has answered.
    pub records: RwSignal<Option<Result<Vec<Record>, String>>>,
    /// What became of the last things that were to be saved.
    pub saving: RwSignal<Option<Result<String, String>>>,
}

impl Importer {
    pub fn provide() -> Self {
        let (inputs, choices, read) = LEFT.take();
        let (is_unread, job) = (read.is_none() && !inputs.is_empty(), Job::new());
        job.status.set(if read.is_some() { Status::Done } else { Status::Idle });
        let (to_keep, readings) = unbounded();
        let importer = Self {
            inputs: StoredValue::new(inputs),
            choices: RwSignal::new(choices),
            read: RwSignal::new(read),
            replaced: RwSignal::new(None),

            job,
            to_keep: StoredValue::new(to_keep),
            records: RwSignal::new(None),
            saving: RwSignal::new(None),
        };
        spawn_local(importer.refresh());
        spawn_local(importer.keep_each(readings));
        if is_unread {
            importer.ask();
        }
        on_cleanup(move || LEFT.set(importer.put_down()));
        provide_context(importer);
        importer
    }

    /// A reading that is under way is done again on return.
    fn put_down(self) -> Held {
        let is_read = self.job.status.try_get_untracked() == Some(Status::Done);
        let inputs = self.inputs.try_update_value(std::mem::take).unwrap_or_default();
        (
            inputs,
            self.choices.try_get_untracked().unwrap_or_default(),
            self.read.try_get_untracked().flatten().filter(|_| is_read),
        )
    }

    /// Reads files in place of those in hand, or `besides` them.
    pub fn take(self, handles: Vec<Handle>, besides: bool) {
        if handles.is_empty() {
            return;
        }
        let held = self.inputs.read_value().iter().filter(|_| besides).map(Input::size).sum();
        self.job.run(async move {
            self.hold(files::read(handles, held).await, besides);
            self.read_held().await
        });
    }

    pub fn take_input(self, input: Input) {
        self.hold(vec![input], false);
        self.ask();
    }

    fn hold(self, inputs: Vec<Input>, besides: bool) {
        self.replaced.set(None);
        if !besides {
            let earlier = (
                std::mem::take(&mut *self.inputs.write_value()),
                self.choices.get_untracked(),
                self.read.get_untracked(),
            );
            self.replaced.set(Some(earlier).filter(|(earlier, ..)| !earlier.is_empty() && *earlier != inputs));
            self.choices.set(Choices::default());
            self.read.set(None);
        }
        self.inputs.write_value().extend(inputs);
    }

    /// Brings back the files that the last drop replaced, beside the new ones.
    pub fn merge_replaced(self) {
        if let Some((inputs, choices, _)) = self.replaced.write().take() {
            self.inputs.write_value().extend(inputs);
            self.choices.set(choices);
        }
        self.ask();
    }

    /// The verdict, and the top of the table.
    pub fn look(self) -> Option<(String, goodhart_plot::Table)> {
        self.read.get()?.look.clone()
    }

    pub fn has_files(self) -> bool {
        !self.inputs.read_value().is_empty()
    }

    pub fn correct(self, edit: &dyn Fn(&mut Choices)) {
        self.choices.update(edit);
        self.ask();
    }

    pub fn ask(self) {
        self.job.run(self.read_held());
    }

    async fn read_held(self) -> Result<(), String> {
        self.saving.set(None);
        let read = self
            .job
            .call(ReadResults { files: self.inputs.get_value(), choices: self.choices.get_untracked() })
            .await?;
        // Files with nothing in them to correct do not take the place of a result.
        let is_useless = read.reading.tables.is_empty() && read.reading.files.iter().all(|file| file.error.is_some());
        let is_result =
            |held: &mut Held| held.2.as_ref().is_some_and(|it| it.board.is_some() || !it.records.is_empty());
        if let Some((inputs, choices, earlier)) = self.replaced.write().take_if(|held| is_useless && is_result(held)) {
            self.inputs.set_value(inputs);
            self.choices.set(choices);
            self.read.set(earlier);
            return Err(read.reading.error.unwrap_or_default());
        }
        let (read, is_correction) = (Shared::new(read), self.read.read_untracked().is_some());
        self.read.set(Some(read.clone()));

        read.board.iter().chain(&read.records).for_each(storage::hold);
        self.to_keep.read_value().unbounded_send((read, is_correction)).ok();
        Ok(())
    }

    /// The query of the board's audit.
    pub fn query(self) -> Option<String> {
        Some(link::write(&RankSettings::of(&self.read.get()?.board.as_ref()?.0.id)))
    }

    /// The id of the votes or the per-item results in the files.
    pub fn record(self, kind: Kind) -> Option<String> {
        self.read.get()?.records.iter().find(|kept| kept.0.kind == kind).map(|kept| kept.0.id.clone())
    }

    pub fn audit(self) {
        if let Some(query) = untrack(|| self.query()) {
            Page::Rank.open(&query);
        } else if let Some(id) = untrack(|| self.record(Kind::Votes)) {
            Page::Arena.open(&format!("set={id}"));
        }
    }

    pub async fn refresh(self) {
        self.records.try_set(Some(storage::list().await));
    }

    /// Saves readings one at a time, or a quick correction could overtake the one that it replaces. It finishes
    /// even if the visitor leaves the page meanwhile.
    async fn keep_each(self, mut readings: UnboundedReceiver<(Shared<Read>, bool)>) {
        while let Ok((read, is_correction)) = readings.recv().await {
            let mut drafts = Some(DRAFTS.take()).filter(|_| is_correction).unwrap_or_default();
            self.saving.try_set(keep(&read, &mut drafts).await);
            DRAFTS.set(drafts);
            self.refresh().await;
        }
    }
}

/// Saves what a reading holds in place of the `drafts` of its kind, and whatever it restores. Returns what to tell.
async fn keep(read: &Read, drafts: &mut Vec<Record>) -> Option<Result<String, String>> {
    let unsaved = |record: &Record, cause: String| format!("“{}” was not saved: {cause}.", record.name);
    let mut failures = Vec::new();
    for kept @ (record, _) in read.board.iter().chain(&read.records) {
        match storage::add(kept).await {
            Ok(is_new) => {
                let is_outdated = |draft: &mut Record| draft.kind == record.kind && draft.id != record.id;
                for draft in drafts.extract_if(.., is_outdated).collect::<Vec<_>>() {
                    if !discard(&draft).await {
                        // A board that was kept still needs its items.
                        drafts.clear();
                    }
                }
                drafts.extend(is_new.then(|| record.clone()));
            }
            Err(cause) => failures.push(unsaved(record, cause)),
        }
    }
    for kept in &read.restored {
        failures.extend(storage::add(kept).await.err().map(|cause| unsaved(&kept.0, cause)));
    }
    for work in read.work.iter().cloned() {
        failures.extend(
            saved::restore(work).await.err().map(|cause| format!("Not all of the backup was restored: {cause}.")),
        );
    }
    match (failures.is_empty(), read.restored.len()) {
        (false, _) => Some(Err(failures.join(" "))),
        (_, restored) if !read.work.is_empty() => {
            Some(Ok(format!("Restored from the backup: {restored} listed below, and any answers, votes and lesson.")))
        }
        (_, 0) => read.board.as_ref().map(|_| Ok("The board is kept in this browser.".into())),
        (_, restored) => Some(Ok(format!("Restored from the backup: {restored}. They are listed below."))),
    }
}

/// Drops a record from before a correction, unless the visitor has made it their own by renaming it.
async fn discard(draft: &Record) -> bool {
    let is_untouched = storage::record(&draft.id).await.is_ok_and(|it| it.is_none_or(|it| it.name == draft.name));
    is_untouched && storage::delete(&draft.id).await.is_ok()
}
