//! Turns the catalogue's files into items: check each hash, read, then filter.

mod gsm8k;
mod mmlu;

use std::fmt::Display;

use goodhart_benchmark::filter::Filter;
use goodhart_benchmark::{Dataset, Item, Scenario};
use goodhart_protocol::Failure;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::catalogue;

/// Reads a scenario's files, given in the catalogue's order.
pub fn read(scenario: Scenario, contents: &[Vec<u8>]) -> Result<Dataset, Failure> {
    let mut filter = Filter::default();
    let items: Vec<_> =
        read_unfiltered(scenario, contents)?.into_iter().filter_map(|item| filter.admit(item)).collect();
    Ok(Dataset { version: version(&items), items })
}

/// The items before the filter, with only the rewordings that keep their question's meaning.
pub fn read_unfiltered(scenario: Scenario, contents: &[Vec<u8>]) -> Result<Vec<Item>, Failure> {
    let files = catalogue::set(scenario).files.iter().enumerate().map(|(index, file)| {
        let bytes = contents.get(index).filter(|bytes| file.matches(bytes));
        let bytes = bytes.ok_or_else(|| Failure::WrongHash { file: file.name().into() })?;
        Ok(Input { name: file.name(), bytes })
    });
    let files = files.collect::<Result<Vec<_>, Failure>>()?;
    let mut items = Vec::new();
    for &[originals, rewordings] in files.as_chunks().0 {
        items.extend(match scenario {
            Scenario::Mmlu => mmlu::read(originals, rewordings)?,
            Scenario::Gsm8k => gsm8k::read(originals, rewordings)?,
        });
    }
    Ok(items)
}

/// Hashes the items rather than the files, so that a change to a reader or the filter shows too.
fn version(items: &[Item]) -> String {
    let texts = items.iter().flat_map(|item| [&item.question, &item.answer].into_iter().chain(&item.paraphrases));
    crate::short_hash(texts.map(String::as_str).collect::<Vec<_>>().join("\0").as_bytes())
}

/// A file's bytes, with the name that its errors carry.
#[derive(Debug, Clone, Copy)]
struct Input<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

impl Input<'_> {
    fn error(self, index: usize, reason: impl Display) -> Failure {
        Failure::Unreadable(format!("{}, record {}: {reason}", self.name, index + 1))
    }

    fn json_lines<T: DeserializeOwned>(self) -> Result<Vec<T>, Failure> {
        let records = serde_json::Deserializer::from_slice(self.bytes).into_iter();
        records.enumerate().map(|(index, record)| record.map_err(|error| self.error(index, error))).collect()
    }

    /// The `text` of each line. The files pair up by position alone, so the count must be right.
    fn rewordings(self, expected: usize) -> Result<Vec<String>, Failure> {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_changed_or_missing_file_is_refused_by_name() {
        let refusal = Err(Failure::WrongHash { file: "sociology_test.csv".into() });
        assert_eq!(read(Scenario::Mmlu, &[vec![b'x'; 61_540]]), refusal);
        assert_eq!(read(Scenario::Mmlu, &[]), refusal);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn stray_text_is_an_error_and_no_panic(text in "[a-z\",{}:#é\n]{0,40}x") {
            let input = Input { name: "file", bytes: text.as_bytes() };
            prop_assert!(mmlu::read(input, input).is_err());
            prop_assert!(gsm8k::read(input, input).is_err());
        }
    }
}
