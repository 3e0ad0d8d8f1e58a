//! GSM8K's JSON Lines (a problem and its worked solution), with a rewording of each problem.

use std::collections::BTreeSet;

use goodhart_benchmark::Item;
use serde::Deserialize;

use super::{Input, tidy};
use crate::DataError;

#[derive(Deserialize)]
struct Record {
    question: String,
    answer: String,
}

pub(super) fn read(originals: Input, rewordings: Input) -> Result<Vec<Item>, DataError> {
    let records: Vec<Record> = originals.json_lines()?;
    let rewordings = rewordings.rewordings(records.len())?;
    let items = records.iter().zip(&rewordings).enumerate().map(|(index, (record, reworded))| {
        let (_, number) =
            record.answer.rsplit_once("####").ok_or_else(|| originals.error(index, "the solution has no “####”"))?;
        let paraphrase = question_in(reworded).filter(|text| is_faithful(&record.question, text));
        Ok(Item {
            question: tidy(&record.question),
            paraphrases: paraphrase.map(tidy).into_iter().collect(),
            answer: number.trim().replace(',', ""),
            ..Item::default()
        })
    });
    items.collect()
}

/// A rewording ends with its answer, which must never reach a prompt.
fn question_in(text: &str) -> Option<&str> {
    let (question, rest) = text.strip_prefix("Question:")?.split_once("Answer:")?;
    (!rest.contains("Answer")).then_some(question)
}

/// The same numerals, and about the same length.
fn is_faithful(original: &str, reworded: &str) -> bool {
    let ratio = length(reworded) as f64 / length(original) as f64;
    numerals(original) == numerals(reworded) && (0.6..=1.7).contains(&ratio)
}

/// Numbers written in digits, without their commas.
fn numerals(text: &str) -> BTreeSet<String> {
    let text = text.replace(',', "");
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '.').map(|run| run.trim_matches('.'));
    runs.filter(|run| !run.is_empty()).map(str::to_owned).collect()
}

/// In words and punctuation marks.
fn length(text: &str) -> usize {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.count() + text.chars().filter(|c| !c.is_alphanumeric() && !c.is_whitespace()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_one(solution: &str, reworded: &str) -> Result<Item, DataError> {
        let original = serde_json::json!({"question": "Ten crates hold  1,200 pears at $0.50.", "answer": solution});
        let (original, reworded) = (original.to_string(), serde_json::json!({"text": reworded}).to_string());
        let items =
            read(Input { name: "a", bytes: original.as_bytes() }, Input { name: "b", bytes: reworded.as_bytes() });
        items.map(|mut items| items.remove(0))
    }

    fn paraphrases(reworded: &str) -> Vec<String> {
        read_one("#### 1", reworded).unwrap().paraphrases
    }

    #[test]
    fn only_the_question_and_the_final_number_are_kept() {
        let item =
            read_one("Add up.\n#### 1,200", "Question: At $0.50, 1200 pears fill ten crates.\nAnswer: \n#### 1200");
        let expected = Item {
            question: "Ten crates hold 1,200 pears at $0.50.".into(),
            paraphrases: vec!["At $0.50, 1200 pears fill ten crates.".into()],
            answer: "1200".into(),
            ..Item::default()
        };
        assert_eq!(item, Ok(expected));
    }

    #[test]
    fn an_unfaithful_rewording_is_dropped() {
        assert!(paraphrases("Question: At $0.50, 1300 pears fill ten crates. Answer:").is_empty()); // a new number
        assert!(paraphrases("Question: 0.50 1200 Answer:").is_empty()); // far too short
        assert!(paraphrases("Question: At $0.50, 1200 pears fill ten crates.").is_empty()); // malformed
    }

    #[test]
    fn a_solution_without_its_number_is_located() {
        assert_eq!(
            read_one("Add up.", ""),
            Err(DataError::Unreadable("a, record 1: the solution has no “####”".into()))
        );
    }
}
