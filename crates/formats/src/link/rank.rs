//! The query of a link to `#/rank`. It holds settings only: the page works the results out again.
//!
//! Models and tasks are numbered from 1 in the board's own order, which for a built-in board never changes.

use goodhart_protocol::rank::{RankSettings, Shake, Sort};
use goodhart_ranking::noise::Noise;
use goodhart_ranking::{Board, MOST_MODELS, MOST_TASKS, Rule};

use super::{MOST_BYTES, pairs};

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
}

/// A key, with what it takes, and how it is read and written.
struct Key {
    id: &'static str,
    wanted: &'static str,
    read: fn(&mut RankSettings, &str) -> Option<()>,
    write: fn(&RankSettings) -> Option<String>,
}

const MODELS: &str = "model numbers from 1 to 20,000, such as 3,7-9";

const KEYS: [Key; 14] = [
    Key {
        id: "board",
        wanted: "the name of a board, such as helm-lite",
        read: |it, text| {
            text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-').then(|| it.board = text.to_ascii_lowercase())
        },
        write: |it| Some(it.board.clone()),
    },
    Key {
        id: "without",
        wanted: MODELS,
        read: |it, text| read_list(text, MOST_MODELS).map(|list| it.selection.models_off = list),
        write: |it| write_list(&it.selection.models_off),
    },
    Key {
        id: "skip",
        wanted: "task numbers from 1 to 2,000, such as 3,7-9",
        read: |it, text| read_list(text, MOST_TASKS).map(|list| it.selection.tasks_off = list),
        write: |it| write_list(&it.selection.tasks_off),
    },
    Key {
        id: "shake",
        wanted: "noise or weak",
        read: |it, text| {
            Shake::ALL
                .into_iter()
                .find(|shake| shake.id().eq_ignore_ascii_case(text))
                .map(|shake| it.shake = Some(shake))
        },
        write: |it| it.shake.map(|shake| shake.id().into()),
    },
    Key {
        id: "noise",
        wanted: "task numbers with percentages from 0 to 100, such as 1:25,4:0.5",
        read: |it, text| read_noise(text).map(|noise| it.noise = noise),
        write: |it| join(it.noise.levels().map(|(task, level)| format!("{}:{}", task + 1, write_level(level)))),
    },
    Key {
        id: "added",
        wanted: MODELS,
        read: |it, text| read_list(text, MOST_MODELS).map(|list| it.added = list),
        write: |it| write_list(&it.added),
    },
    Key {
        id: "cap",
        wanted: "a percentage from 0 to 100",
        read: |it, text| read_level(text).map(|level| it.cap = Some(level)),
        write: |it| it.cap.map(write_level),
    },
    Key {
        id: "model",
        wanted: "the name of a model",
        read: |it, text| (text.len() < 10_000).then(|| it.model = Some(text.into())),
        write: |it| it.model.clone(),
    },
    Key {
        id: "pair",
        wanted: "two different task numbers, such as 2,5",
        read: |it, text| {
            let (first, second) = text.split_once(',')?;
            let pair = (read_number(first, MOST_TASKS)?, read_number(second, MOST_TASKS)?);
            (pair.0 != pair.1).then(|| it.pair = Some(pair))
        },
        write: |it| it.pair.map(|(first, second)| format!("{},{}", first + 1, second + 1)),
    },
    Key {
        id: "rule",
        wanted: "one of mean, geometric_mean, z_score_mean, median, win_rate, copeland, minimax, plurality and dowdall",
        read: |it, text| {
            Rule::from_id(&text.to_ascii_lowercase().replace('-', "_")).map(|rule| it.listing.rule = Some(rule))
        },
        write: |it| it.listing.rule.map(|rule| rule.id().into()),
    },
    Key {
        id: "sort",
        wanted: "rank, name or a task number, with a minus sign to reverse it",
        read: |it, text| {
            it.listing.sort = match text.strip_prefix('-').unwrap_or(text) {
                "rank" => Sort::Rank,
                "name" => Sort::Name,
                task => Sort::Task(read_number(task, MOST_TASKS)?),
            };
            it.listing.reversed = text.starts_with('-');
            Some(())
        },
        write: |it| {
            let sign = if it.listing.reversed { "-" } else { "" };
            match it.listing.sort {
                Sort::Rank => it.listing.reversed.then(|| "-rank".into()),
                Sort::Name => Some(format!("{sign}name")),
                Sort::Task(task) => Some(format!("{sign}{}", task + 1)),
            }
        },
    },
    Key {
        id: "q",
        wanted: "a few words to search for",
        read: |it, text| (text.len() < 10_000).then(|| it.listing.search = text.into()),
        write: |it| Some(it.listing.search.trim().to_owned()).filter(|words| !words.is_empty()),
    },
    Key {
        id: "page",
        wanted: "a page number from 1 to 20,000",
        read: |it, text| read_number(text, MOST_MODELS).map(|page| it.listing.page = page),
        write: |it| (it.listing.page > 0).then(|| (it.listing.page + 1).to_string()),
    },
    // Last, so that a link that is cut off fails this part's checksum.
    Key {
        id: "data",
        wanted: "a packed board",
        read: |it, text| (text.len() < MOST_BYTES).then(|| it.data = Some(text.into())),
        write: |it| it.data.clone(),
    },
];

/// Reads the part of an address after the `?`.
pub fn read(query: &str) -> (RankSettings, Vec<Problem>) {
    let (mut settings, mut problems) = (RankSettings::default(), Vec::new());
    if query.len() > MOST_BYTES {
        return (settings, vec![Problem::TooLong]);
    }
    let mut newer = None;
    for (name, text) in pairs(query) {
        let text = text.trim();
        let refusal = |key, wanted| Problem::Value { key, wanted, text: excerpt(text) };
        match KEYS.iter().find(|key| key.id == name) {
            Some(_) if text.is_empty() => {}
            Some(key) if (key.read)(&mut settings, text).is_some() => {}
            Some(key) => problems.push(refusal(key.id, key.wanted)),
            None if name == "v" => match text.parse() {
                Ok(version @ 1..) => newer = Some(version).filter(|&version| version > VERSION),
                _ => problems.push(refusal("v", "a format version, such as 1")),
            },
            None => problems.push(Problem::Unknown(excerpt(&name))),
        }
    }
    problems.truncate(5);
    match newer {
        Some(version) => {
            (RankSettings { data: settings.data, ..RankSettings::of(&settings.board) }, vec![Problem::Newer(version)])
        }
        None => (settings, problems),
    }
}

/// Writes the part of an address after the `?`. What is as it was published is left out.
pub fn write(settings: &RankSettings) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.append_pair("v", &VERSION.to_string());
    query.extend_pairs(KEYS.iter().filter_map(|key| Some((key.id, (key.write)(settings)?))));
    // Both are safe in a fragment, and a list should be readable.
    query.finish().replace("%2C", ",").replace("%3A", ":")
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
