//! What the components of a cheating page share besides the run: the real board, and which test is in view.

use goodhart_benchmark::{PerSplit, Score, Split};
use goodhart_documents::board::Snapshot;
use goodhart_ranking::Column;
use leptos::prelude::*;

use crate::ui::Loading;
use crate::ui::run::Runner;

/// Starts loading a built-in board.
pub fn board(id: Signal<&'static str>) -> Loading<Snapshot> {
    let path = Signal::derive(move || format!("boards/{}.json", id.get()));
    Loading::following(path, |text| Snapshot::from_json(&text).map_err(|error| error.to_string()))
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
    pub split: RwSignal<Split>,
    /// Whether the scores that expose the cheater are shown. On the home page they wait for a guess.
    pub exposed: RwSignal<bool>,
}

impl Story {
    pub fn provide(runner: Runner) -> Self {
        let board = helm_lite();
        let story = Self {
            board,
            column: Memo::new(move |_| board.value()?.board.column(runner.settings.get().scenario().name())),
            scores: runner.watch(|state| state.curve.scores()),
            split: RwSignal::new(Split::Seen),
            exposed: RwSignal::new(true),
        };
        // Each run tells the story from its beginning.
        let running = Memo::new(move |_| runner.is_running());
        Effect::new(move |_| running.get().then(|| story.split.set(Split::Seen)));
        provide_context(story);
        story
    }

    pub fn withholds(self, split: Split) -> bool {
        split != Split::Seen && !self.exposed.get()
    }
}
