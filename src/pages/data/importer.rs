//! Joins the files in hand, the corrections to their reading, the files worker and the browser's storage.

use futures_channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use goodhart_documents::board::Snapshot;
use goodhart_documents::record::{Kind, Record};
use goodhart_import::reading::{Choices, Input};
use goodhart_plot::Table;
use goodhart_protocol::files::{Read, ReadResults};
use goodhart_reports::rank::settings::RankSettings;
use goodhart_reports::rank::{link, summary};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::platform::files::{self, Handle};
use crate::platform::storage;
use crate::routes::Page;
use crate::ui::job::{Job, Shared};

const PREVIEW_ROWS: usize = 5;

#[derive(Clone, Copy)]
pub struct Importer {
    inputs: StoredValue<Vec<Input>>,
    pub choices: RwSignal<Choices>,
    pub read: RwSignal<Option<Shared<Read>>>,
    /// Who is first, and the top of the table.
    pub look: Memo<Option<(String, Table)>>,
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
        let read = RwSignal::new(None::<Shared<Read>>);
        let look = move |_: Option<&_>| {
            let Snapshot { about, board } = Snapshot::from_json(&read.get()?.board.as_ref()?.1).ok()?;
            Some(summary::first_look(&board, about.rule, PREVIEW_ROWS))
        };
        let (to_keep, readings) = unbounded();
        let importer = Self {
            inputs: StoredValue::default(),
            choices: RwSignal::default(),
            read,
            look: Memo::new(look),
            job: Job::new(),
            to_keep: StoredValue::new(to_keep),
            records: RwSignal::new(None),
            saving: RwSignal::new(None),
        };
        spawn_local(importer.refresh());
        spawn_local(importer.keep_each(readings));
        provide_context(importer);
        importer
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
        if !besides {
            self.inputs.set_value(Vec::new());
            self.choices.set(Choices::default());
            self.read.set(None);
        }
        self.inputs.write_value().extend(inputs);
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
        let (read, is_correction) = (Shared::new(read), self.read.read_untracked().is_some());
        self.read.set(Some(read.clone()));
        if let Some(board) = &read.board {
            crate::ui::audit::hand_over(board.clone(), read.packed.clone());
        }
        self.to_keep.read_value().unbounded_send((read, is_correction)).ok();
        Ok(())
    }

    /// The query of the board's audit. With `whole`, it carries the board too, if a link can.
    pub fn query(self, whole: bool) -> Option<String> {
        let read = self.read.get()?;
        Some(link::write(&RankSettings {
            data: read.packed.clone().filter(|_| whole),
            ..RankSettings::of(&read.board.as_ref()?.0.id)
        }))
    }

    /// The id of the votes or the per-item results in the files.
    pub fn record(self, kind: Kind) -> Option<String> {
        self.read.get()?.records.iter().find(|kept| kept.0.kind == kind).map(|kept| kept.0.id.clone())
    }

    pub fn audit(self) {
        if let Some(query) = untrack(|| self.query(false)) {
            Page::Rank.open(&query);
        } else if let Some(read) = self.read.get_untracked() {
            // The arena finds them in storage.
            spawn_local(async move {
                let Some(kept) = read.records.iter().find(|kept| kept.0.kind == Kind::Votes) else { return };
                storage::add(kept).await.ok();
                Page::Arena.open(&format!("set={}", kept.0.id));
            });
        }
    }

    pub async fn refresh(self) {
        self.records.try_set(Some(storage::list().await));
    }

    /// Saves readings one at a time, or a quick correction could overtake the one that it replaces. It finishes
    /// even if the visitor leaves the page meanwhile.
    async fn keep_each(self, mut readings: UnboundedReceiver<(Shared<Read>, bool)>) {
        // The board that the files in hand have added to storage.
        let mut draft = None;
        while let Ok((read, is_correction)) = readings.recv().await {
            draft = draft.filter(|_| is_correction);
            self.saving.try_set(keep(&read, &mut draft).await);
            self.refresh().await;
        }
    }
}

/// Saves a reading's board in place of `draft`, and whatever it restores. Returns what to tell the visitor.
async fn keep(read: &Read, draft: &mut Option<String>) -> Option<Result<String, String>> {
    let unsaved = |record: &Record, cause: String| format!("“{}” was not saved: {cause}.", record.name);
    let mut failures = Vec::new();
    if let Some(kept @ (record, _)) = &read.board {
        match storage::add(kept).await {
            Ok(_) if draft.as_ref() == Some(&record.id) => {}
            Ok(is_new) => discard(std::mem::replace(draft, is_new.then(|| record.id.clone())), &record.name).await,
            Err(cause) => failures.push(unsaved(record, cause)),
        }
    }
    for kept in read.records.iter().chain(&read.restored) {
        failures.extend(storage::add(kept).await.err().map(|cause| unsaved(&kept.0, cause)));
    }
    match (failures.is_empty(), read.restored.len()) {
        (false, _) => Some(Err(failures.join(" "))),
        (_, 0) => read.board.as_ref().map(|_| Ok("The board is kept in this browser, in the list below.".into())),
        (_, restored) => Some(Ok(format!("Restored from the backup: {restored}. They are listed below."))),
    }
}

/// Drops the board from before a correction, unless the visitor has made it their own by changing its `name`.
async fn discard(id: Option<String>, name: &str) {
    let Some(id) = id else { return };
    if storage::record(&id).await.is_ok_and(|record| record.is_some_and(|record| record.name == name)) {
        storage::delete(&id).await.ok();
    }
}
