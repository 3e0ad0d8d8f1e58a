//! The classification sets: a text and its label, in a different layout each.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use goodhart_benchmark::{Item, Task};
use serde::Deserialize;

use super::{Input, plain};
use crate::DataError;

type Read = Result<Vec<Item>, DataError>;

const BANKING_INTENTS: usize = 20;
/// The others are too rare to test on.
const EMOTIONS: usize = 4;

pub(super) fn read(task: Task, files: &[Input]) -> Read {
    let each = |files: &[Input], read: &dyn Fn(Input) -> Read| {
        files.iter().map(|&file| read(file)).collect::<Result<Vec<_>, _>>().map(|parts| parts.concat())
    };
    match (task, files) {
        (Task::Sentiment, _) => each(files, &sentiment),
        (Task::Banking, _) => Ok(commonest(each(files, &|file| table(file, b',', true, [0, 1]))?, BANKING_INTENTS)),
        (Task::Assistant, &[requests, domains]) => assistant(requests, domains),
        (Task::Emotion, [tables @ .., labels]) => {
            emotions(each(tables, &|file| table(file, b'\t', false, [0, 1]))?, *labels)
        }
        (Task::Overruling, _) => each(files, &|file| table(file, b'\t', true, [1, 0])),
        (Task::Assistant | Task::Emotion, _) => Ok(Vec::new()),
    }
}

/// Not CSV: its quote marks are unbalanced.
fn sentiment(file: Input) -> Read {
    let item = |(index, line): (usize, &str)| {
        line.rsplit_once('\t')
            .map(|(text, label)| plain(text, label))
            .ok_or_else(|| file.error(index, "there is no tab"))
    };
    file.text()?.lines().enumerate().map(item).collect()
}

fn table(file: Input, delimiter: u8, has_header: bool, [text, label]: [usize; 2]) -> Read {
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).has_headers(has_header).from_reader(file.bytes);
    let items = reader.records().enumerate().map(|(index, record)| {
        let record = record.map_err(|error| file.error(index, error))?;
        let (text, label) =
            record.get(text).zip(record.get(label)).ok_or_else(|| file.error(index, "a field is missing"))?;
        Ok(plain(&text.replace("\"\"", "\""), label))
    });
    items.collect()
}

/// Labelled by domain rather than by intent.
fn assistant(requests: Input, domains: Input) -> Read {
    #[derive(Deserialize)]
    struct Document {
        test: Vec<(String, String)>,
    }
    let domains: Vec<BTreeMap<String, Vec<String>>> = domains.json_lines()?;
    let pairs = requests.json_lines::<Document>()?.into_iter().flat_map(|document| document.test);
    let items = pairs.enumerate().map(|(index, (text, intent))| {
        let domain = domains.iter().flatten().find(|(_, intents)| intents.contains(&intent));
        Ok(plain(&text, domain.ok_or_else(|| requests.error(index, format!("no domain has “{intent}”")))?.0))
    });
    items.collect()
}

/// Comments with one label, and equally many of each.
fn emotions(numbered: Vec<Item>, labels: Input) -> Read {
    let names: Vec<_> = labels.text()?.lines().collect();
    let named = |item: Item| Some(Item { answer: (*names.get(item.answer.parse::<usize>().ok()?)?).into(), ..item });
    let mut items = commonest(numbered.into_iter().filter_map(named).collect(), EMOTIONS);
    let (fewest, mut taken) = (counts(&items).into_values().min().unwrap_or(0), BTreeMap::<String, usize>::new());
    items.retain(|item| *taken.entry(item.answer.clone()).and_modify(|count| *count += 1).or_insert(1) <= fewest);
    Ok(items)
}

fn counts(items: &[Item]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    items.iter().for_each(|item| *counts.entry(item.answer.clone()).or_default() += 1);
    counts
}

/// Only the items of the commonest `labels`.
fn commonest(mut items: Vec<Item>, labels: usize) -> Vec<Item> {
    let mut counts = Vec::from_iter(counts(&items));
    counts.sort_by_key(|&(_, count)| Reverse(count));
    items.retain(|item| counts.iter().take(labels).any(|(label, _)| *label == item.answer));
    items
}

#[cfg(test)]
mod tests {
    use super::super::input;
    use super::*;

    fn pairs(task: Task, files: &[&str]) -> Vec<String> {
        let items = read(task, &files.iter().map(|text| input(text)).collect::<Vec<_>>()).unwrap();
        items.iter().map(|item| format!("{}={}", item.question, item.answer)).collect()
    }

    #[test]
    fn each_layout_gives_its_texts_and_labels() {
        assert_eq!(pairs(Task::Sentiment, &["A 5\" gem\u{85}.  \t1\n", "No.\t0\n"]), ["A 5\" gem .=1", "No.=0"]);
        assert_eq!(pairs(Task::Banking, &["text,category\r\n\"Lost,\nhelp\",card\r\n"]), ["Lost, help=card"]);
        assert_eq!(pairs(Task::Overruling, &["label\ttext\nNo\t\"see \"\"\"\"x\"\"\"\"\"\n"]), ["see \"x\"=No"]);
        assert_eq!(
            pairs(Task::Assistant, &[r#"{"test": [["wake me", "alarm"]]}"#, r#"{"home": ["alarm"]}"#]),
            ["wake me=home"]
        );
        assert_eq!(
            pairs(Task::Emotion, &["a\t1\tx\nb\t0,1\tx\nc\t1\tx\nd\t0\tx\n", "rage\njoy\n"]),
            ["a=joy", "d=rage"]
        );
    }

    #[test]
    fn a_fault_is_located() {
        let error = read(Task::Sentiment, &[input("Fine.\t1\nno label\n")]);
        assert_eq!(error, Err(DataError::Unreadable("file, record 2: there is no tab".into())));
    }
}
