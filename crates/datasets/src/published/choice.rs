//! Multiple-choice sets in JSON Lines: OpenBookQA and MedQA.

use std::collections::BTreeMap;

use goodhart_benchmark::Item;
use serde::Deserialize;

use super::{Input, mentions, plain, tidy};
use crate::DataError;

/// The set does not hold the pictures that such a question speaks of.
const PICTURE_WORDS: [&str; 7] = ["shown", "photograph", "photomicrograph", "figure", "image", "picture", "exhibit"];

pub(super) fn openbookqa(file: Input) -> Result<Vec<Item>, DataError> {
    #[derive(Deserialize)]
    struct Record {
        query: String,
        choices: Vec<String>,
        gold: usize,
    }
    let items = file.json_lines()?.into_iter().enumerate().map(|(index, Record { query, choices, gold })| {
        let answer = choices.get(gold).ok_or_else(|| file.error(index, format!("there is no choice {gold}")))?;
        Ok(Item { choices: choices.iter().map(|choice| tidy(choice)).collect(), ..plain(&query, answer) })
    });
    items.collect()
}

pub(super) fn medqa(file: Input) -> Result<Vec<Item>, DataError> {
    #[derive(Deserialize)]
    struct Record {
        question: String,
        options: BTreeMap<String, String>,
        answer_idx: String,
    }
    let clean = |option: &String| tidy(option.trim_end_matches("\n\""));
    let records = file.json_lines::<Record>()?.into_iter().enumerate();
    let usable = records.filter(|(_, record)| !mentions(&record.question, &PICTURE_WORDS));
    let items = usable.map(|(index, Record { question, options, answer_idx })| {
        let missing = || file.error(index, format!("there is no option “{answer_idx}”"));
        let answer = clean(options.get(&answer_idx).ok_or_else(missing)?);
        Ok(Item { choices: options.values().map(clean).collect(), ..plain(&question, &answer) })
    });
    items.collect()
}

#[cfg(test)]
mod tests {
    use super::super::input;
    use super::*;

    #[test]
    fn the_right_choice_becomes_the_answer() {
        let items = openbookqa(input(r#"{"query": "Ice is", "choices": ["hot", " cold"], "gold": 1}"#)).unwrap();
        assert_eq!(items, [Item { choices: vec!["hot".into(), "cold".into()], ..plain("Ice is", "cold") }]);
        let missing = openbookqa(input(r#"{"query": "", "choices": [], "gold": 1}"#));
        assert_eq!(missing, Err(DataError::Unreadable("file, record 1: there is no choice 1".into())));
    }

    #[test]
    fn a_stray_quote_goes_and_so_does_a_question_about_a_picture() {
        let file = r#"{"question": "Why?", "options": {"B": "rest\n\"", "A": "tea"}, "answer_idx": "B"}
            {"question": "A rash is shown. Why?", "options": {"A": "sun"}, "answer_idx": "A"}"#;
        assert_eq!(
            medqa(input(file)),
            Ok(vec![Item { choices: vec!["tea".into(), "rest".into()], ..plain("Why?", "rest") }])
        );
    }
}
