//! An experiment's settings as they stand in the form, and what was wrong with the link that brought them.

use goodhart_experiments::link::{self, Link, LinkError};
use goodhart_experiments::{Draft, Finding};
use goodhart_link::{Key, SettingError};
use leptos::prelude::*;

use super::address::{self, Place};
use crate::routes::Page;

#[derive(Clone, Copy)]
pub struct LinkState {
    pub place: RwSignal<Place>,
    pub draft: RwSignal<Draft>,
    pub errors: Memo<Vec<SettingError>>,
    /// Why the link's result is not shown.
    pub fault: RwSignal<Option<LinkError>>,
    pub ignored: RwSignal<Vec<String>>,
}

impl LinkState {
    /// Also gives any result that the link holds.
    pub fn read(page: Page, query: &str) -> (Self, Option<Finding>) {
        let Link { draft, result, ignored } = link::read(query, &page.modes());
        let draft = RwSignal::new(draft);
        let state = Self {
            place: RwSignal::new(Place::on(page)),
            draft,
            errors: Memo::new(move |_| draft.read().form.errors()),
            fault: RwSignal::new(result.clone().and_then(Result::err)),
            ignored: RwSignal::new(ignored),
        };
        (state, result.and_then(Result::ok))
    }

    /// A setting as it was typed.
    pub fn text(self, key: Key) -> String {
        self.draft.read().form.get(key).to_owned()
    }

    /// Whether that changed it.
    pub fn set(self, key: Key, text: &str) -> bool {
        let before = self.draft.get_untracked();
        self.draft.write().form.set(key, text);
        *self.draft.read_untracked() != before
    }

    /// The whole link to a result.
    pub fn share(self, finding: &Finding) -> String {
        let Place { page, keys, .. } = self.place.get();
        page.address(&(keys + &address::query(self.draft.get(), Some(finding))))
    }

    /// Spells out every setting in the address, unless that would overwrite a link with something wrong with it.
    pub fn complete(self, finding: Option<&Finding>) {
        if self.fault.read_untracked().is_none() && self.ignored.read_untracked().is_empty() {
            self.place.read_untracked().write(&address::query(self.draft.get_untracked(), finding), false);
        }
    }

    pub fn write(self, finding: Option<&Finding>) {
        self.fault.set(None);
        self.ignored.set(Vec::new());
        address::show(&self.place.read_untracked(), self.draft.get_untracked(), finding);
    }
}
