//! What the components of a cheating page share besides the run: the real board, and which test is in view.

use goodhart_benchmark::{PerSplit, Score, Split};
use goodhart_documents::board::{Bare, Snapshot};
use goodhart_ranking::Column;
use leptos::prelude::*;

use crate::ui::Loading;
use crate::ui::run::Runner;

/// Starts loading a built-in board.
pub fn board(id: Signal<&'static str>) -> Loading<Snapshot> {
    let path = Signal::derive(move || format!("boards/{}.json", id.get()));
    Loading::following(path, |text| {
        let bare = js_sys::JSON::parse(&text).ok().and_then(|value| serde_wasm_bindgen::from_value::<Bare>(value).ok());
        bare.and_then(|bare| bare.try_into().ok()).ok_or("it is not a board file".into())
    })
}

pub fn helm_lite() -> Loading<Snapshot> {
    board(Signal::stored("helm-lite"))
}

#[derive(Clone, Copy)]
pub struct Story {
    pub board: Loading<Snapshot>,
    /// The real models on the chosen scenario, once the board has loaded.
    pub column: Memo<Option<Column>>,
    /// The cheater's latest scores, final or not.
    pub scores: Memo<Option<PerSplit<Score>>>,
    /// The same as the board would mark them: where that is by a letter, they are its twin's.
    pub on_board: Memo<Option<PerSplit<Score>>>,
    pub split: RwSignal<Split>,
    /// Whether the scores that expose the cheater are shown. On the home page they wait for a guess.
    pub exposed: RwSignal<bool>,
}

impl Story {
    /// `first` is the test that the board opens on.
    pub fn provide(runner: Runner, first: Split) -> Self {
        let board = helm_lite();
        let (live, lettered) = (runner.watch(|state| state.curve.scores()), runner.watch(|state| state.lettered));
        let on_board = move || match runner.result.get() {
            Some(result) => result.board_scores(),
            None if runner.settings.read().scenario().is_lettered() => lettered.get(),
            None => live.get(),
        };
        let story = Self {
            board,
            column: Memo::new(move |_| board.value()?.board.column(runner.settings.get().scenario().name())),
            scores: Memo::new(move |_| runner.result.get().map(|result| result.scores()).or(live.get())),
            on_board: Memo::new(move |_| on_board()),
            split: RwSignal::new(first),
            exposed: RwSignal::new(true),
        };
        // Each run tells the story from its beginning.
        let running = Memo::new(move |_| runner.is_running());
        Effect::new(move |_| running.get().then(|| story.split.set(first)));
        provide_context(story);
        story
    }

    pub fn withholds(self, split: Split) -> bool {
        split != Split::Seen && !self.exposed.get()
    }
}
