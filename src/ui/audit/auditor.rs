//! Joins the page's settings, its address, its board and the statistics worker. Components reach it through context.

use gloo_timers::callback::Timeout;
use goodhart_datasets::{Current, Published};
use goodhart_documents::board_index::{self, BoardIndex};
use goodhart_plot::{Chart, Pick};
use goodhart_protocol::compute;
use goodhart_protocol::wire::Call;
use goodhart_ranking::noise::Mixer;
use goodhart_ranking::{Audit, Figure, Findings, Rule, Scores, Shaken, Undefined};
use goodhart_reports::rank::settings::{Change, RankSettings, Shake, View};
use goodhart_reports::rank::{Cast, link, shake, sharing, summary};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::load::{self, Loaded, Origin};
use crate::platform::site;
use crate::routes::Page;
use crate::ui::job::{Job, Shared, Status};
use crate::ui::{Loading, Subject};

/// Browsers refuse an address that changes as often as a slider does.
const SETTLE_MILLISECONDS: u32 = 200;

/// The last question that was answered, and its answer.
type Answer<Q, A> = RwSignal<Option<(Q, A)>>;

/// An audit with everything that it was made from.
pub struct Case {
    pub loaded: Shared<Loaded>,
    pub scores: Scores,
    pub audit: Audit,
    mixer: Figure<Mixer>,
}

impl Case {
    pub fn findings(&self) -> Findings<'_> {
        Findings { board: &self.loaded.snapshot.board, scores: &self.scores, audit: &self.audit }
    }
}

#[derive(Clone, Copy)]
pub struct Auditor {
    page: Page,
    settings: RwSignal<RankSettings>,
    /// What was wrong with the link.
    pub problems: RwSignal<Vec<link::Problem>>,
    pub boards: Loading<BoardIndex>,
    pub loaded: RwSignal<Option<Result<Shared<Loaded>, String>>>,
    /// While a model or task that was switched off is being audited, this is still the audit from before.
    pub case: RwSignal<Option<Shared<Case>>>,
    pub cast: Memo<Cast>,
    pub shake: Memo<Shake>,
    /// The one of that kind that is being made.
    pub change: Memo<Change>,
    pub shaken: Memo<Figure<Shaken>>,
    /// Whether a current board may be fetched from its publisher.
    agreed: RwSignal<bool>,
    job: Job,
    again: Trigger,
    address: StoredValue<Option<Timeout>, LocalStorage>,
}

impl Auditor {
    pub fn provide(page: Page, query: &str) -> Self {
        let (mut settings, problems) = link::read(query);
        if page == Page::Rank && query.is_empty() && site::manifest().mirrors(Published::Board(Current::LiveBench)) {
            settings = RankSettings::of(Current::LiveBench.id());
        }
        let (settings, case) = (RwSignal::new(settings), RwSignal::new(None::<Shared<Case>>));
        let (model, asked) = (part(settings, |it| it.model.clone()), part(settings, |it| it.shake));

        let cast = move |case: &Case| {
            let position =
                |name: String| case.findings().board.models().iter().position(|it| it.name.trim() == name.trim());
            Cast::new(case.findings(), model.get().and_then(position))
        };
        let shake = Memo::new(move |_| {
            // A link that holds only one kind of change is about that kind.
            let implied = settings.read().changed();
            asked.get().or(implied).or_else(|| Some(shake::opening(&case.get()?.audit))).unwrap_or(Shake::Noise)
        });
        let change = Memo::new(move |_| settings.read().change(shake.get()));
        let auditor = Self {
            page,
            settings,
            problems: RwSignal::new(problems),
            boards: Loading::new(board_index::path(board_index::INDEX), |text| {
                BoardIndex::from_json(&text).map(BoardIndex::with_current).map_err(|error| error.to_string())
            }),
            loaded: RwSignal::new(None),
            case,
            cast: Memo::new(move |_| case.get().map(|case| cast(&case)).unwrap_or_default()),
            shake,
            change,
            shaken: Memo::new(move |_| {
                let case = case.get().ok_or(Undefined::NoScores)?;
                match &*change.read() {
                    // A slider asks many times a second.
                    Change::Noise(noise) => Ok(case.mixer.as_ref().map_err(|&reason| reason)?.apply(noise)),
                    change => shake::apply(case.findings(), change),
                }
            }),
            agreed: RwSignal::new(false),
            job: Job::new(),
            again: Trigger::new(),
            address: StoredValue::new_local(None),
        };
        auditor.follow_board();
        auditor.follow_selection();
        on_cleanup(move || drop(auditor.address.try_update_value(Option::take)));
        provide_context(auditor);
        let subject =
            move || Some(format!("{}: {}.", case.get()?.loaded.snapshot.about.title, auditor.with(summary::shape)));
        provide_context(Subject(Signal::derive(move || subject().unwrap_or_default())));
        auditor
    }

    /// One part of the settings. Its readers are woken only when that part changes.
    pub fn part<T: PartialEq + Send + Sync + 'static>(self, pick: fn(&RankSettings) -> T) -> Memo<T> {
        part(self.settings, pick)
    }

    /// Something from the audit, once there is one.
    pub fn with<T: Default>(self, read: impl FnOnce(Findings) -> T) -> T {
        self.case.get().map(|case| read(case.findings())).unwrap_or_default()
    }

    pub fn chart(self, make: impl Fn(Findings, &Cast) -> Figure<Chart> + Send + Sync + 'static) -> Memo<Figure<Chart>> {
        Memo::new(move |_| make(self.case.get().ok_or(Undefined::NoScores)?.findings(), &self.cast.read()))
    }

    /// The worker's answer to a `question` about the audited scores, asked again whenever either changes.
    pub fn consult<Q, C>(self, question: Memo<Option<Q>>, call: fn(Scores, Q) -> C) -> (Answer<Q, C::Reply>, Job)
    where
        Q: Copy + Send + Sync + 'static,
        C: Call<Update = f32, Reply: Send + Sync> + 'static,
    {
        let (answer, job) = (RwSignal::new(None), Job::new());
        Effect::new(move |_| {
            self.again.track();
            match self.case.get().zip(question.get()) {
                Some((case, asked)) => {
                    job.ask(call(case.scores.clone(), asked), move |reply| answer.set(Some((asked, reply))))
                }
                None => job.cancel(),
            }
        });
        (answer, job)
    }

    pub fn status(self) -> Status {
        match &*self.loaded.read() {
            None => Status::WAITING,
            Some(Err(cause)) => Status::Failed(cause.clone()),
            Some(Ok(_)) => self.job.status.get(),
        }
    }

    /// Why there is no audit, if something failed.
    pub fn failure(self) -> Option<String> {
        let board = self.settings.with(|it| (!it.is_own()).then(|| it.board.clone()));
        let unknown = board.filter(|board| self.boards.value().is_some_and(|boards| !boards.has(board)));
        match self.loaded.get()? {
            Err(cause) => Some(
                unknown.map_or(cause, |board| format!("There is no board called “{board}”. Choose one from the list.")),
            ),
            Ok(_) => self.job.failure(),
        }
    }

    /// The current board that is wanted, if the site has no copy and its download has not been asked for.
    pub fn lacking(self) -> Option<Published> {
        let set = Published::Board(Current::named(&self.settings.read().board)?);
        (matches!(*self.loaded.read(), Some(Err(_))) && !self.agreed.get() && !site::manifest().mirrors(set))
            .then_some(set)
    }

    pub fn download(self) {
        self.agreed.set(true);
    }

    pub fn cancel(self) {
        self.job.cancel();
        self.case.set(None);
        if self.loaded.read_untracked().is_none() {
            self.loaded.set(Some(Err("Loading was cancelled.".into())));
        }
    }

    pub fn try_again(self) {
        self.again.notify();
    }

    pub fn change(self, edit: &dyn Fn(&mut RankSettings)) {
        self.settings.update(edit);
        if !self.problems.read_untracked().is_empty() {
            self.problems.set(Vec::new());
        }
        let write = move || self.page.show_address(&untrack(|| self.query()), false);
        self.address.set_value(Some(Timeout::new(SETTLE_MILLISECONDS, write)));
    }

    /// The board that is left stays one step Back.
    pub fn open(self, board: &str) {
        self.case.set(None);
        self.loaded.set(None);
        self.change(&|settings| *settings = RankSettings { view: settings.view, ..RankSettings::of(board) });
        self.page.show_address(&untrack(|| self.query()), true);
        self.again.notify();
    }

    /// So does the view that is left.
    pub fn show(self, view: View) {
        self.page.show_address(&untrack(|| self.query()), false);
        self.change(&|settings| settings.view = Some(view));
        self.page.show_address(&untrack(|| self.query()), true);
    }

    pub fn on_pick(self) -> Callback<Pick> {
        Callback::new(move |pick| self.pick(pick))
    }

    /// Choosing the model that is followed lets it go again.
    pub fn pick(self, pick: Pick) {
        match pick {
            Pick::Model(model) => {
                let name = untrack(|| self.with(|findings| findings.board.name(model).to_owned()));
                self.change(&|it| it.model = Some(name.clone()).filter(|name| it.model.as_ref() != Some(name)));
            }
            Pick::Tasks(first, second) => self.change(&|it| it.pair = Some((first, second))),
            Pick::Board(board) => {
                self.settings.write().view = None;
                self.open(&board);
                window().scroll_to_with_x_and_y(0.0, 0.0);
            }
        }
    }

    /// The link to the same on `#/rank`, from its `#` on.
    pub fn link_in_full(self) -> String {
        format!("{}?{}", Page::Rank.href(), link::write(&self.linked()))
    }

    /// One's own board is only named. Nor is a model that is switched off.
    fn linked(self) -> RankSettings {
        let mut settings = self.settings.get();
        if let Some(Ok(loaded @ Loaded { origin: Origin::Own, .. })) = self.loaded.read().as_ref().map(Result::as_deref)
        {
            let on_view = sharing::settings(&loaded.snapshot.board, settings.clone());
            (settings.data, settings.model, settings.listing.search) = (None, on_view.model, on_view.listing.search);
        }
        settings
    }

    /// For the address bar, and so for the history, which get no names from one's own board.
    fn query(self) -> String {
        let mut settings = self.linked();
        if settings.is_own() && settings.data.is_none() {
            (settings.model, settings.listing.search) = (None, String::new());
        }
        link::write(&settings)
    }

    fn follow_board(self) {
        let source = self.part(|it| (it.board.clone(), it.data.clone()));
        Effect::new(move |_| {
            self.again.track();
            let (wanted, agreed) = (source.get(), self.agreed.get());
            if matches!(*self.loaded.read_untracked(), Some(Ok(_))) {
                return;
            }
            self.loaded.set(None);
            spawn_local(async move {
                let loaded = load::load_or_download(&wanted.0, wanted.1.clone(), agreed).await;
                // The visitor may have cancelled, chosen another board or left meanwhile.
                if source.try_get_untracked() != Some(wanted) || self.loaded.read_untracked().is_some() {
                    return;
                }
                if let Ok(Loaded { snapshot, .. }) = &loaded {
                    let absent = link::fit(&mut self.settings.write(), &snapshot.board);
                    self.problems.write().extend(absent);
                }
                self.loaded.set(Some(loaded.map(Shared::new)));
            });
        });
    }

    fn follow_selection(self) {
        let selection = self.part(|it| it.selection.clone());
        Effect::new(move |_| {
            self.again.track();
            let Some(Ok(loaded)) = self.loaded.get() else { return self.job.cancel() };
            let scores = Scores::new(&loaded.snapshot.board, &selection.read());
            let rule = loaded.snapshot.about.rule.unwrap_or_else(|| Rule::default_for(&scores));
            self.job.ask(compute::Audit { scores: scores.clone(), rule }, move |audit| {
                self.case.set(Some(Shared::new(Case { mixer: Mixer::new(&scores), loaded, scores, audit })));
            });
        });
    }
}

fn part<T: PartialEq + Send + Sync + 'static>(
    settings: RwSignal<RankSettings>,
    pick: fn(&RankSettings) -> T,
) -> Memo<T> {
    Memo::new(move |_| pick(&settings.read()))
}
