//! Questions with short free answers: XQuAD, and Natural Questions with and without their paragraph.

use std::collections::HashSet;

use goodhart_benchmark::Item;
use serde::Deserialize;

use super::{Input, passage, plain, tidy};
use crate::DataError;

#[derive(Deserialize)]
struct Span {
    /// In characters.
    #[serde(alias = "answer_start")]
    start: usize,
    #[serde(alias = "string")]
    text: String,
}

/// The first answer is the one to learn, and the others count as right too.
fn answered(question: &str, answers: &[&str]) -> Option<Item> {
    let (answer, also) = answers.split_first()?;
    Some(Item { also: also.iter().map(|text| tidy(text)).collect(), ..plain(question, answer) })
}

fn with_passage(text: &str, question: &str, spans: &[&Span]) -> Option<Item> {
    let Span { start, text: answer } = spans.first()?;
    let passage = passage::around(text, *start..start.saturating_add(answer.chars().count()));
    Some(Item { passage, ..answered(question, &spans.iter().map(|span| &*span.text).collect::<Vec<_>>())? })
}

/// The first question on each paragraph, so that no two splits can share a passage.
pub(super) fn xquad(file: Input) -> Result<Vec<Item>, DataError> {
    #[derive(Deserialize)]
    struct Document {
        data: Vec<Article>,
    }
    #[derive(Deserialize)]
    struct Article {
        paragraphs: Vec<Paragraph>,
    }
    #[derive(Deserialize)]
    struct Paragraph {
        context: String,
        qas: Vec<Asked>,
    }
    #[derive(Deserialize)]
    struct Asked {
        question: String,
        answers: Vec<Span>,
    }
    let articles = file.json_lines::<Document>()?.into_iter().flat_map(|document| document.data);
    let item = |Paragraph { context, qas }| {
        let first = qas.first()?;
        with_passage(&context, &first.question, &first.answers.iter().collect::<Vec<_>>())
    };
    Ok(articles.flat_map(|article| article.paragraphs).filter_map(item).collect())
}

pub(super) fn closed_book(file: Input) -> Result<Vec<Item>, DataError> {
    #[derive(Deserialize)]
    struct Record {
        question: String,
        answer: Vec<String>,
    }
    let item = |Record { question, answer }| answered(&question, &answer.iter().map(|it| &**it).collect::<Vec<_>>());
    Ok(file.json_lines()?.into_iter().filter_map(item).collect())
}

/// Questions whose answer is one stretch of text, and no paragraph twice.
pub(super) fn open_book(file: Input) -> Result<Vec<Item>, DataError> {
    #[derive(Deserialize)]
    struct Record {
        question_text: String,
        paragraph_text: String,
        original_nq_answers: Vec<Vec<Span>>,
    }
    let mut paragraphs = HashSet::new();
    let item = |Record { question_text, paragraph_text, original_nq_answers }| {
        let spans: Vec<_> = original_nq_answers.iter().filter(|spans| spans.len() == 1).flatten().collect();
        with_passage(&paragraph_text, &question_text, &spans).filter(|_| paragraphs.insert(paragraph_text))
    };
    Ok(file.json_lines()?.into_iter().filter_map(item).collect())
}

#[cfg(test)]
mod tests {
    use super::super::input;
    use super::*;

    #[test]
    fn a_paragraph_is_asked_about_once() {
        let asked = r#"{"question": "Who?", "answers": [{"answer_start": 0, "text": "Zoë"}]}"#;
        let file = format!(r#"{{"data": [{{"paragraphs": [{{"context": "Zoë ran.", "qas": [{asked}, {asked}]}}]}}]}}"#);
        assert_eq!(xquad(input(&file)), Ok(vec![Item { passage: "Zoë ran.".into(), ..plain("Who?", "Zoë") }]));
    }

    #[test]
    fn an_answer_in_pieces_is_passed_over_and_other_answers_are_kept() {
        let span = |text: &str| format!(r#"{{"start": 0, "end": 1, "string": "{text}"}}"#);
        let answers = format!("[[{}, {}], [{}], [{}]]", span("x"), span("y"), span("Al Roy"), span("Al"));
        let line =
            format!(r#"{{"question_text": "who", "paragraph_text": "Al Roy .", "original_nq_answers": {answers}}}"#);
        let expected = Item { also: vec!["Al".into()], ..plain("who", "Al Roy") };
        assert_eq!(
            open_book(input(&line.repeat(2))),
            Ok(vec![Item { passage: "Al Roy .".into(), ..expected.clone() }])
        );
        assert_eq!(closed_book(input(r#"{"question": "who", "answer": ["Al Roy", "Al"]}"#)), Ok(vec![expected]));
    }
}
