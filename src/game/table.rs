//! The game on the table: its settings, its address, and how far its animation has got.

use gloo_timers::callback::Interval;
use goodhart_charts::game::TURNS;
use goodhart_formats::link::game::{Draft, Key, Setup};
use leptos::prelude::*;

use crate::route::Page;

const TURN_MILLISECONDS: u32 = 220;

#[derive(Clone, Copy)]
pub struct Table {
    draft: RwSignal<Draft>,
    pub setup: Memo<Result<Setup, String>>,
    /// The turn being shown while the race is played. Otherwise all of it is.
    pub turn: RwSignal<Option<usize>>,
    clock: StoredValue<Option<Interval>, LocalStorage>,
}

impl Table {
    /// Also returns what was left out of the link.
    pub fn provide(query: &str) -> (Self, Vec<String>) {
        let (draft, notes) = Draft::read(query);
        let draft = RwSignal::new(draft);
        let setup = Memo::new(move |_| draft.read().setup());
        let table = Self { draft, setup, turn: RwSignal::new(None), clock: StoredValue::new_local(None) };
        on_cleanup(move || drop(table.clock.try_update_value(Option::take)));
        provide_context(table);
        (table, notes)
    }

    /// Nothing while the settings are refused.
    pub fn with<T>(self, read: impl FnOnce(&Setup) -> T) -> Option<T> {
        self.setup.read().as_ref().ok().map(read)
    }

    pub fn text(self, key: Key) -> String {
        self.draft.read().get(key).to_owned()
    }

    pub fn address(self) -> String {
        Page::Game.address(&self.draft.read().write())
    }

    pub fn set(self, key: Key, text: &str) {
        self.change(|draft| draft.set(key, text));
    }

    pub fn reset(self) {
        self.change(|draft| *draft = Draft::default());
    }

    /// Plays the race from its start, a turn at a time.
    pub fn play(self) {
        self.turn.set(Some(0));
        let advance = move || match self.turn.get_untracked() {
            Some(turn) if turn < TURNS => self.turn.set(Some(turn + 1)),
            _ => self.stop(),
        };
        self.clock.set_value(Some(Interval::new(TURN_MILLISECONDS, advance)));
    }

    pub fn stop(self) {
        self.turn.set(None);
        self.clock.set_value(None);
    }

    fn change(self, change: impl FnOnce(&mut Draft)) {
        self.stop();
        self.draft.update(change);
        Page::Game.show_address(&self.draft.read_untracked().write(), false);
    }
}
