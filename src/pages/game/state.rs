//! The game as it stands: its settings, its address, and how far its animation has got.

use gloo_timers::callback::Interval;
use goodhart_link::{Form, Key};
use goodhart_reports::game::link::{KEYS, Setup};
use goodhart_reports::game::{self, TURNS};
use leptos::prelude::*;

use crate::routes::Page;

const TURN_MILLISECONDS: u32 = 220;

#[derive(Clone, Copy)]
pub struct GameState {
    form: RwSignal<Form>,
    pub setup: Memo<Result<Setup, String>>,
    /// The turn that is shown.
    pub turn: RwSignal<usize>,
    pub is_playing: RwSignal<bool>,
    clock: StoredValue<Option<Interval>, LocalStorage>,
}

impl GameState {
    /// Also returns what was left out of the link.
    pub fn provide(query: &str) -> (Self, Vec<String>) {
        let (form, notes) = Form::read(KEYS, query);
        let form = RwSignal::new(form);
        let setup = Memo::new(move |_| Setup::read(&form.read()).map_err(|error| error.to_string()));
        let state = Self {
            form,
            setup,
            turn: RwSignal::new(0),
            is_playing: RwSignal::new(false),
            clock: StoredValue::new_local(None),
        };
        on_cleanup(move || drop(state.clock.try_update_value(Option::take)));
        provide_context(state);
        (state, notes.iter().map(ToString::to_string).collect())
    }

    /// Nothing while the settings are refused.
    pub fn with<T>(self, read: impl FnOnce(&Setup) -> T) -> Option<T> {
        self.setup.read().as_ref().ok().map(read)
    }

    pub fn text(self, key: Key) -> String {
        self.form.read().get(key).to_owned()
    }

    pub fn address(self) -> String {
        Page::Game.address(&self.form.read().write())
    }

    pub fn set(self, key: Key, text: &str) {
        self.change(|form| form.set(key, text));
    }

    pub fn reset(self) {
        self.change(|form| *form = Form::new(KEYS));
    }

    /// The next turn in which anyone moves.
    pub fn next_move(self) -> Option<usize> {
        self.with(|it| game::next_move(&it.game, it.player, self.turn.get()))?
    }

    /// Makes that move, or else goes back to the start.
    pub fn step(self) {
        self.stop();
        self.turn.set(untrack(|| self.next_move()).unwrap_or(0));
    }

    /// Plays the race from its start, a turn at a time.
    pub fn play(self) {
        self.turn.set(0);
        self.is_playing.set(true);
        let advance = move || if self.turn.get_untracked() < TURNS { *self.turn.write() += 1 } else { self.stop() };
        self.clock.set_value(Some(Interval::new(TURN_MILLISECONDS, advance)));
    }

    pub fn stop(self) {
        self.is_playing.set(false);
        self.clock.set_value(None);
    }

    fn change(self, change: impl FnOnce(&mut Form)) {
        self.stop();
        self.form.update(change);
        Page::Game.show_address(&self.form.read_untracked().write(), false);
    }
}
