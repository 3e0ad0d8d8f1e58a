//! The query of a link to `#/rank`. It holds settings only: the page works the results out again.
//!
//! Models and tasks are numbered from 1 in the board's own order, which changes only with a current board's snapshot.

use goodhart_datasets::Current;
use goodhart_link::{Form, Key, Note};
use goodhart_ranking::noise::Noise;
use goodhart_ranking::{Board, MOST_MODELS, MOST_TASKS};

use crate::rank::settings::{RankSettings, Sort};

const VERSION: u32 = 1;
/// A level is written as a percentage with up to seven decimals.
const PERCENT: u32 = Noise::ALL / 100;

/// A part of a link that was left out. The rest still applies.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("In this link, “{key}” must be {wanted}, but it is “{text}”. That setting was left out.")]
    Value { key: &'static str, wanted: &'static str, text: String },
    #[error("In this link, “{key}” names {what}, which this board does not have. That part was left out.")]
    Absent { key: &'static str, what: String },
    #[error("This page has no setting called “{0}”, so that part of the link was ignored.")]
    Unknown(String),
    #[error(
        "This link was made by a newer version of Goodhart (format {0}; this page reads up to {VERSION}), so only \
         its board is shown. Reload to get the latest page."
    )]
    Newer(u32),
    #[error("This link is over the limit of 1 MB, so it was not read.")]
    TooLong,
    #[error(
        "This link was made on other scores of this board (snapshot {0}). Today’s are shown, and its choices of models and \
         tasks were left out, since their numbers may have changed."
    )]
    Snapshot(String),
}

const BOARD: Key = Key::text("board");
const SNAPSHOT: Key = Key::text("snapshot");
const VIEW: Key = Key::text("view");
const WITHOUT: Key = Key::text("without");
const SKIP: Key = Key::text("skip");
const SHAKE: Key = Key::text("shake");
const NOISE: Key = Key::text("noise");
const ADDED: Key = Key::text("added");
const WITHDRAWN: Key = Key::text("withdrawn");
const CAP: Key = Key::text("cap");
const MODEL: Key = Key::text("model");
const PAIR: Key = Key::text("pair");
const RULE: Key = Key::text("rule");
const SORT: Key = Key::text("sort");
const SEARCH: Key = Key::text("q");
const PAGE: Key = Key::text("page");
const DATA: Key = Key::text("data");
/// The data comes last, so that a link that is cut off fails its checksum.
const KEYS: &[Key] = &[
    goodhart_link::VERSION,
    BOARD,
    SNAPSHOT,
    VIEW,
    WITHOUT,
    SKIP,
    SHAKE,
    NOISE,
    ADDED,
    WITHDRAWN,
    CAP,
    MODEL,
    PAIR,
    RULE,
    SORT,
    SEARCH,
    PAGE,
    DATA,
];

const MODELS: &str = "model numbers from 1 to 20,000, such as 3,7-9";
const TASKS: &str = "task numbers from 1 to 2,000, such as 3,7-9";
const LEVELS: &str = "task numbers with percentages from 0 to 100, such as 1:25,4:0.5";
const VIEWS: &str = "one of evidence, shake, rules, agreement, crown, places, context and board";
const RULES: &str =
    "one of mean, geometric_mean, z_score_mean, median, win_rate, copeland, minimax, plurality, dowdall and index";

struct Reader(Form, Vec<Problem>);

impl Reader {
    /// Nothing if the key is empty, or is not what is `wanted`.
    fn take<T>(&mut self, key: Key, wanted: &'static str, parse: fn(&str) -> Option<T>) -> Option<T> {
        let text = Some(self.0.get(key)).filter(|text| !text.is_empty())?;
        let value = parse(text);
        self.1.extend(value.is_none().then(|| Problem::Value { key: key.id, wanted, text: excerpt(text) }));
        value
    }
}

/// Reads the part of an address after the `?`.
pub fn read(query: &str) -> (RankSettings, Vec<Problem>) {
    let (form, notes) = Form::read(KEYS, query);
    let (mut it, mut settings) = (Reader(form, Vec::new()), RankSettings::default());
    let id =
        |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-').then(|| text.to_ascii_lowercase());
    settings.board = it.take(BOARD, "the name of a board, such as helm-lite", id).unwrap_or(settings.board);
    settings.data = Some(it.0.get(DATA).to_owned()).filter(|data| !data.is_empty());
    let notes = notes.into_iter().map(|note| match note {
        Note::Version(text) => match text.parse() {
            Ok(version) if version > VERSION => Problem::Newer(version),
            _ => Problem::Value { key: "v", wanted: "a format version, such as 1", text: excerpt(&text) },
        },
        Note::Unknown(name) => Problem::Unknown(excerpt(&name)),
        Note::TooLong => Problem::TooLong,
    });
    let notes: Vec<_> = notes.collect();
    if let Some(newer) = notes.iter().find(|note| matches!(note, Problem::Newer(_))) {
        return (settings, vec![newer.clone()]);
    }

    let made_on = it.0.get(SNAPSHOT);
    if Current::named(&settings.board).is_some_and(|board| !made_on.is_empty() && made_on != board.snapshot()) {
        return (settings, vec![Problem::Snapshot(excerpt(made_on))]);
    }

    let words = |text: &str| (text.len() < 10_000).then(|| text.to_owned());
    settings.view = it.take(VIEW, VIEWS, |text| text.parse().ok());
    settings.selection.models_off = it.take(WITHOUT, MODELS, |text| read_list(text, MOST_MODELS)).unwrap_or_default();
    settings.selection.tasks_off = it.take(SKIP, TASKS, |text| read_list(text, MOST_TASKS)).unwrap_or_default();
    settings.shake = it.take(SHAKE, "noise, withdraw or weak", |text| text.parse().ok());
    settings.noise = it.take(NOISE, LEVELS, read_noise).unwrap_or_default();
    settings.added = it.take(ADDED, MODELS, |text| read_list(text, MOST_MODELS)).unwrap_or_default();
    settings.withdrawn = it.take(WITHDRAWN, MODELS, |text| read_list(text, MOST_MODELS)).unwrap_or_default();
    settings.cap = it.take(CAP, "a percentage from 0 to 100", read_level);
    settings.model = it.take(MODEL, "the name of a model", words);
    settings.pair = it.take(PAIR, "two different task numbers, such as 2,5", read_pair);
    let listing = &mut settings.listing;
    listing.rule = it.take(RULE, RULES, |text| text.to_ascii_lowercase().replace('-', "_").parse().ok());
    (listing.sort, listing.reversed) =
        it.take(SORT, "rank, name or a task number, with a minus sign to reverse it", read_sort).unwrap_or_default();
    listing.search = it.take(SEARCH, "a few words to search for", words).unwrap_or_default();
    listing.page = it.take(PAGE, "a page number from 1 to 20,000", |text| read_number(text, MOST_MODELS)).unwrap_or(0);
    it.1.sort_by_key(|problem| if let Problem::Value { key, .. } = problem { query.find(key) } else { None });
    (settings, it.1.into_iter().chain(notes).take(5).collect())
}

/// Writes the part of an address after the `?`. What is as it was published is left out.
pub fn write(settings: &RankSettings) -> String {
    let RankSettings { board, data, view, selection, shake, noise, added, withdrawn, cap, model, pair, listing } =
        settings;
    let sign = if listing.reversed { "-" } else { "" };
    let sort = match listing.sort {
        Sort::Rank => listing.reversed.then(|| "-rank".into()),
        Sort::Name => Some(format!("{sign}name")),
        Sort::Task(task) => Some(format!("{sign}{}", task + 1)),
    };
    let texts = [
        (BOARD, Some(board.clone())),
        (SNAPSHOT, Current::named(board).map(|board| board.snapshot().into())),
        (VIEW, view.map(|view| view.into_str().into())),
        (WITHOUT, write_list(&selection.models_off)),
        (SKIP, write_list(&selection.tasks_off)),
        (SHAKE, shake.map(|shake| shake.into_str().into())),
        (NOISE, join(noise.levels().map(|(task, level)| format!("{}:{}", task + 1, write_level(level))))),
        (ADDED, write_list(added)),
        (WITHDRAWN, write_list(withdrawn)),
        (CAP, cap.map(write_level)),
        (MODEL, model.clone()),
        (PAIR, pair.map(|(first, second)| format!("{},{}", first + 1, second + 1))),
        (RULE, listing.rule.map(|rule| rule.into_str().into())),
        (SORT, sort),
        (SEARCH, Some(listing.search.clone())),
        (PAGE, (listing.page > 0).then(|| (listing.page + 1).to_string())),
        (DATA, data.clone()),
    ];
    texts.into_iter().fold(Form::new(KEYS), |form, (key, text)| form.with(key, &text.unwrap_or_default())).write()
}

/// Takes out whatever `board` does not have, and says what that was.
pub fn fit(settings: &mut RankSettings, board: &Board) -> Vec<Problem> {
    let (models, tasks) = (board.models().len(), board.tasks().len());
    let beyond = |noun: &str, index: usize| format!("{noun} {}", index + 1);
    let cut = |list: &mut Vec<usize>, noun, count| {
        list.split_off(list.partition_point(|&index| index < count)).first().map(|&index| beyond(noun, index))
    };
    let noisy: Vec<_> = settings.noise.levels().map(|(task, _)| task).filter(|&task| task >= tasks).collect();
    noisy.iter().for_each(|&task| settings.noise.set(task, 0));
    let sort = match settings.listing.sort {
        Sort::Task(task) if task >= tasks => Some(task),
        _ => None,
    };
    if sort.is_some() {
        settings.listing.sort = Sort::Rank;
    }
    let stranger = settings.model.take_if(|name| board.models().iter().all(|model| model.name.trim() != name.trim()));
    let absent = [
        ("without", cut(&mut settings.selection.models_off, "model", models)),
        ("skip", cut(&mut settings.selection.tasks_off, "task", tasks)),
        ("noise", noisy.first().map(|&task| beyond("task", task))),
        ("added", cut(&mut settings.added, "model", models)),
        ("withdrawn", cut(&mut settings.withdrawn, "model", models)),
        ("model", stranger.map(|name| format!("“{}”", excerpt(&name)))),
        ("pair", settings.pair.take_if(|(a, b)| *a.max(b) >= tasks).map(|(a, b)| beyond("task", a.max(b)))),
        ("sort", sort.map(|task| beyond("task", task))),
    ];
    absent.into_iter().filter_map(|(key, what)| Some(Problem::Absent { key, what: what? })).collect()
}

fn excerpt(text: &str) -> String {
    text.chars().take(60).collect()
}

/// A number from 1 to `most`, as an index.
fn read_number(text: &str, most: usize) -> Option<usize> {
    text.trim().parse::<usize>().ok().filter(|&number| number <= most)?.checked_sub(1)
}

fn read_list(text: &str, most: usize) -> Option<Vec<usize>> {
    let mut listed = vec![false; most];
    for part in text.split(',') {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let (first, last) = (read_number(first, most)?, read_number(last, most)?);
        listed.get_mut(first..=last).filter(|run| !run.is_empty())?.fill(true);
    }
    Some((0..most).filter(|&index| listed[index]).collect())
}

fn write_list(list: &[usize]) -> Option<String> {
    join(list.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    }))
}

fn read_noise(text: &str) -> Option<Noise> {
    let mut noise = Noise::default();
    for part in text.split(',') {
        let (task, level) = part.split_once(':')?;
        noise.set(read_number(task, MOST_TASKS)?, read_level(level)?);
    }
    Some(noise)
}

fn read_level(text: &str) -> Option<u32> {
    let percent = text.trim().trim_end_matches('%').parse::<f64>().ok()?;
    (0.0..=100.0).contains(&percent).then(|| Noise::level(percent / 100.0))
}

fn write_level(level: u32) -> String {
    format!("{}.{:07}", level / PERCENT, level % PERCENT).trim_end_matches('0').trim_end_matches('.').into()
}

fn join(parts: impl Iterator<Item = String>) -> Option<String> {
    Some(parts.collect::<Vec<_>>().join(",")).filter(|list| !list.is_empty())
}

fn read_pair(text: &str) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(',')?;
    Some((read_number(first, MOST_TASKS)?, read_number(second, MOST_TASKS)?)).filter(|pair| pair.0 != pair.1)
}

/// With whether it is reversed.
fn read_sort(text: &str) -> Option<(Sort, bool)> {
    let sort = match text.strip_prefix('-').unwrap_or(text) {
        "rank" => Sort::Rank,
        "name" => Sort::Name,
        task => Sort::Task(read_number(task, MOST_TASKS)?),
    };
    Some((sort, text.starts_with('-')))
}
