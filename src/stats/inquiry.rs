//! Joins a page's settings, its address, its data and the statistics worker.

use goodhart_formats::link::form::{Field, Form};
use goodhart_protocol::files::Kind;
use goodhart_protocol::stats::{Answer, Data, Question, Reply};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::source::{KEYS, Source, Wanted};
use crate::job::{Job, Shared, Status};
use crate::route::Page;
use crate::site;

#[derive(Clone, Copy)]
pub struct Inquiry {
    pub page: Page,
    /// What its data must hold, if it takes any.
    pub kind: Option<Kind>,
    pub form: RwSignal<Form>,
    /// Nothing while it is on its way.
    source: RwSignal<Option<Result<Shared<Source>, String>>>,
    /// Whether a published set may be fetched from its publisher.
    pub agreed: RwSignal<bool>,
    attempt: Trigger,
    job: Job<Reply>,
    /// It stays in view while the next is worked out.
    reply: RwSignal<Option<Result<Shared<Answer>, String>>>,
    /// Whether the visitor's files are being read, or why they could not be.
    pub intake: RwSignal<Option<Result<(), String>>>,
    /// What was left out of the link, or could not be saved.
    pub notes: RwSignal<Vec<String>>,
}

impl Inquiry {
    pub fn provide(
        page: Page,
        (fields, query): (&'static [Field], &str),
        kind: fn(&Form) -> Option<Kind>,
        ask: fn(&Form) -> Question,
    ) -> Self {
        let (form, notes) = Form::read(fields, query);
        let it = Self {
            page,
            kind: kind(&form),
            form: RwSignal::new(form),
            source: RwSignal::new(None),
            agreed: RwSignal::new(false),
            attempt: Trigger::new(),
            job: Job::new(site::manifest().stats_worker),
            reply: RwSignal::new(None),
            intake: RwSignal::new(None),
            notes: RwSignal::new(notes),
        };
        provide_context(it);

        let wanted = Memo::new(move |_| {
            it.kind.map_or(Ok(Wanted::Simulated), |kind| Wanted::of(&it.form.read(), kind, it.agreed.get()))
        });
        Effect::new(move || {
            it.attempt.track();
            let asked = wanted.get();
            it.source.set(None);
            it.reply.set(None);
            spawn_local(async move {
                let loaded = async { asked.clone()?.load().await.map(Shared::new) }.await;
                if wanted.try_get_untracked() == Some(asked) {
                    it.source.set(Some(loaded));
                }
            });
        });
        let question = Memo::new(move |_| {
            let form = it.form.read();
            form.faults().is_empty().then(|| (ask(&form), form.number("seed") as u32))
        });
        Effect::new(move || match it.source().zip(question.get()) {
            Some((source, (question, seed))) => {
                it.job.ask(&(&source.data, question, seed), move |reply| it.reply.set(Some(reply.map(Shared::new))))
            }
            None => it.job.cancel(),
        });
        it
    }

    pub fn text(self, key: &str) -> String {
        self.form.read().get(key).into()
    }

    pub fn set(self, key: &str, text: &str) {
        self.change(&|form| form.set(key, text));
    }

    /// For a seed.
    pub fn advance(self, key: &str) {
        self.change(&|form| form.set(key, &(form.number(key) as u32).wrapping_add(1).to_string()));
    }

    pub fn change(self, change: &dyn Fn(&mut Form)) {
        self.intake.set(None);
        self.form.update(change);
        self.page.show_address(&self.form.read_untracked().write(), false);
    }

    pub fn source(self) -> Option<Shared<Source>> {
        self.source.get()?.ok()
    }

    pub fn is_simulated(self) -> bool {
        self.source().is_some_and(|source| matches!(source.data, Data::Simulated))
    }

    pub fn answer(self) -> Option<Shared<Answer>> {
        self.reply.get()?.ok().filter(|_| self.form.read().faults().is_empty())
    }

    /// Whatever stands in the way of an answer, as a whole message.
    pub fn failure(self) -> Option<String> {
        let faults = Some(self.form.read().faults().join("\n")).filter(|faults| !faults.is_empty());
        let reply = || match self.reply.get().filter(|_| self.job.status.get() == Status::Done)? {
            Ok(answer) => {
                answer.found.as_ref().err().map(|reason| format!("This cannot be worked out, because {reason}."))
            }
            Err(cause) => Some(cause),
        };
        faults
            .or_else(|| self.intake.get()?.err())
            .or_else(|| self.source.get()?.err())
            .or_else(|| self.job.status.get().fault().map(|fault| format!("The statistics worker {fault}")))
            .or_else(reply)
    }

    pub fn status(self) -> Status {
        let is_loading = self.intake.get() == Some(Ok(())) || self.source.read().is_none();
        match self.failure() {
            _ if is_loading => Status::Running { done: 0.0, began: 0.0 },
            Some(_) => Status::Failed(None),
            None => self.job.status.get(),
        }
    }

    pub fn cancel(self) {
        self.intake.set(None);
        self.reply.set(None);
        self.job.cancel();
    }

    pub fn retry(self) {
        self.change(&Form::mend);
        self.attempt.notify();
    }

    /// With one's own files in it, where they fit, and with the source that was really used.
    pub fn shared_form(self) -> Form {
        let mut form = self.form.get();
        for (packed, [_, key]) in self.source().iter().flat_map(|source| &source.packed).zip(KEYS) {
            form.set(key, packed.as_deref().unwrap_or_default());
        }
        if self.source().is_some_and(|source| source.lacking.is_some()) { form.with("source", "builtin") } else { form }
    }

    /// The link to another page that takes the same data.
    pub fn link_to(self, page: Page, fields: &'static [Field]) -> String {
        let keys = ["source", "set", "task", "seed", "data"];
        let form = keys.into_iter().fold(Form::new(fields), |form, key| form.with(key, self.form.read().get(key)));
        format!("{}?{}", page.href(), form.write())
    }
}
