//! Turns the catalogue's files into items: check each hash, read, then filter.

mod choice;
mod gsm8k;
mod labelled;
mod legalbench;
mod math;
mod mmlu;
mod pararel;
mod passage;
mod reading;
mod wmt;

use std::fmt::Display;

use goodhart_benchmark::filter::Filter;
use goodhart_benchmark::{Dataset, Item, Scenario, Task};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Published, catalogue};

/// Why a published set gave no items.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, serde::Serialize, Deserialize)]
pub enum DataError {
    #[error(
        "{file} is not the file that the catalogue lists: its SHA-256 hash is wrong, so it was not used. \
         Try again, or use generated questions."
    )]
    WrongHash { file: String },
    #[error("The published questions could not be read: {0}. You can use generated questions instead.")]
    Unreadable(String),
}

/// Reads a scenario's files, given in the catalogue's order.
pub fn read(scenario: Scenario, contents: &[Vec<u8>]) -> Result<Dataset, DataError> {
    // Links name the items of these two as they were first released. ParaRel's are alike by design.
    let lenient = matches!(scenario, Scenario::Mmlu | Scenario::Gsm8k | Scenario::ParaRel);
    Ok(filtered(read_unfiltered(scenario, contents)?, if lenient { Filter::default() } else { Filter::strict() }))
}

/// Reads a classification task's files, likewise. An item's answer is its label.
pub fn read_task(task: Task, contents: &[Vec<u8>]) -> Result<Dataset, DataError> {
    Ok(filtered(labelled::read(task, &checked(task.into(), contents)?)?, Filter::default()))
}

fn filtered(items: Vec<Item>, mut filter: Filter) -> Dataset {
    let items: Vec<_> = items.into_iter().filter_map(|item| filter.admit(item)).collect();
    Dataset { version: version(&items), items, census: filter.census() }
}

/// What a tuning records about its tasks and the family's file.
pub fn tuning_version(sets: &[Dataset], family: &[u8]) -> String {
    crate::short_hash(
        &sets.iter().flat_map(|set| set.version.bytes()).chain(family.iter().copied()).collect::<Vec<_>>(),
    )
}

/// The usable items before the filter, with only the rewordings that keep their question's meaning.
pub fn read_unfiltered(scenario: Scenario, contents: &[Vec<u8>]) -> Result<Vec<Item>, DataError> {
    items_in(scenario, &checked(scenario.into(), contents)?)
}

fn checked(set: Published, contents: &[Vec<u8>]) -> Result<Vec<Input<'_>>, DataError> {
    let files = catalogue::set(set).files.iter().enumerate().map(|(index, file)| {
        let bytes = contents.get(index).filter(|bytes| file.matches(bytes));
        let bytes = bytes.ok_or_else(|| DataError::WrongHash { file: file.name().into() })?;
        Ok(Input { name: file.name(), bytes })
    });
    files.collect()
}

fn items_in(scenario: Scenario, files: &[Input]) -> Result<Vec<Item>, DataError> {
    type Read = Result<Vec<Item>, DataError>;
    let each = |read: fn(Input) -> Read| files.iter().map(|&file| read(file)).collect();
    let pairs = |read: fn(Input, Input) -> Read| files.as_chunks().0.iter().map(|&[a, b]| read(a, b)).collect();
    let parts: Result<Vec<_>, _> = match scenario {
        Scenario::Mmlu => pairs(mmlu::read),
        Scenario::Gsm8k => pairs(gsm8k::read),
        Scenario::OpenBookQa => each(choice::openbookqa),
        Scenario::Math => each(math::read),
        Scenario::LegalBench => files.iter().zip(&legalbench::TASKS).map(|(&file, task)| task.read(file)).collect(),
        Scenario::MedQa => each(choice::medqa),
        Scenario::Xquad => each(reading::xquad),
        Scenario::NqClosed => each(reading::closed_book),
        Scenario::NqOpen => each(reading::open_book),
        Scenario::Wmt19 => files.as_chunks().0.iter().map(|&files| wmt::read(files)).collect(),
        Scenario::ParaRel => pairs(pararel::read),
        own => return Err(DataError::Unreadable(format!("{} is not in the catalogue", own.into_str()))),
    };
    Ok(parts?.into_iter().flatten().collect())
}

/// Hashes the items rather than the files, so that a change to a reader or the filter shows too.
fn version(items: &[Item]) -> String {
    let texts = items.iter().flat_map(|item| {
        let passage = Some(&item.passage).filter(|passage| !passage.is_empty());
        [&item.question, &item.answer].into_iter().chain(&item.paraphrases).chain(passage).chain(&item.also)
    });
    crate::short_hash(texts.map(String::as_str).collect::<Vec<_>>().join("\0").as_bytes())
}

/// A file's bytes, with the name that its errors carry.
#[derive(Debug, Clone, Copy)]
struct Input<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

impl<'a> Input<'a> {
    fn error(self, index: usize, reason: impl Display) -> DataError {
        DataError::Unreadable(format!("{}, record {}: {reason}", self.name, index + 1))
    }

    fn text(self) -> Result<&'a str, DataError> {
        let line_of = |place: usize| self.bytes[..place].iter().filter(|&&byte| byte == b'\n').count();
        str::from_utf8(self.bytes).map_err(|error| self.error(line_of(error.valid_up_to()), "it is not UTF-8"))
    }

    fn json_lines<T: DeserializeOwned>(self) -> Result<Vec<T>, DataError> {
        let records = serde_json::Deserializer::from_slice(self.bytes).into_iter();
        records.enumerate().map(|(index, record)| record.map_err(|error| self.error(index, error))).collect()
    }

    /// The `text` of each line. The files pair up by position alone, so the count must be right.
    fn rewordings(self, expected: usize) -> Result<Vec<String>, DataError> {
        #[derive(Deserialize)]
        struct Line {
            text: String,
        }
        let lines: Vec<Line> = self.json_lines()?;
        if lines.len() != expected {
            return Err(self.error(lines.len().min(expected), format!("there should be {expected} rewordings")));
        }
        Ok(lines.into_iter().map(|line| line.text).collect())
    }
}

/// Collapses white space, which a page would not show and nobody could retype.
fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn plain(question: &str, answer: &str) -> Item {
    Item::new(&tidy(question), &[], &tidy(answer))
}

/// Whether the text has one of these words, in any case.
fn mentions(text: &str, words: &[&str]) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| words.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

#[cfg(test)]
fn input(text: &str) -> Input<'_> {
    Input { name: "file", bytes: text.as_bytes() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_changed_or_missing_file_is_refused_by_name() {
        let refusal = Err(DataError::WrongHash { file: "sociology_test.csv".into() });
        assert_eq!(read(Scenario::Mmlu, &[vec![b'x'; 61_540]]), refusal);
        assert_eq!(read(Scenario::Mmlu, &[]), refusal);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn stray_text_is_an_error_and_no_panic(text in "[a-z\",{}:#é\n]{0,40}x") {
            let input = Input { name: "file", bytes: text.as_bytes() };
            for scenario in Scenario::ALL {
                // Any lines at all are a translation, and a lone line is a header.
                let may_pass = matches!(scenario, Scenario::Wmt19 | Scenario::LegalBench);
                prop_assert!(items_in(scenario, &[input; 6]).is_err() || may_pass);
            }
        }
    }
}
