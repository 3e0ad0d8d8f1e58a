//! Multiple-choice questions as HELM puts them: the choices in the prompt, and a letter for an answer.

use goodhart_benchmark::Question;
use goodhart_benchmark::random::Random;
use rand::seq::SliceRandom;

/// Nothing if the question has no choices.
pub(crate) fn lettered(question: Question) -> Option<Question> {
    let letters = || ('A'..='Z').zip(&question.choices);
    let (letter, _) = letters().find(|(_, choice)| **choice == question.answer)?;
    let listed: String = letters().map(|(letter, choice)| format!(" {letter}. {choice}")).collect();
    Some(Question {
        text: question.text.clone() + &listed,
        answer: letter.into(),
        item: question.item,
        ..Question::default()
    })
}

/// Any order is as likely as any other, so that guessing scores what it did. Nothing if a choice speaks of the others.
pub(crate) fn reordered(mut question: Question, random: &mut Random) -> Option<Question> {
    let refers = |choice: &String| {
        ["the above", "of these", "both a ", "neither a "].iter().any(|it| choice.to_lowercase().contains(it))
    };
    question.choices.shuffle(random);
    (!question.choices.iter().any(refers)).then_some(question)
}

#[cfg(test)]
mod tests {
    use goodhart_benchmark::random::{Purpose, stream};

    use super::*;

    fn question(choices: [&str; 3]) -> Question {
        Question {
            text: "Sky?".into(),
            answer: "blue".into(),
            choices: choices.map(Into::into).into(),
            ..Question::default()
        }
    }

    #[test]
    fn the_letter_follows_the_right_choice_wherever_it_goes() {
        let first = lettered(question(["red", "blue", "tan"])).unwrap();
        assert_eq!((&*first.text, &*first.answer), ("Sky? A. red B. blue C. tan", "B"));
        let mut random = stream(1, Purpose::Choices);
        let moved = (0..30).filter_map(|_| lettered(reordered(question(["red", "blue", "tan"]), &mut random)?));
        let letters: String = moved
            .inspect(|it| assert!(it.text.contains(&format!("{}. blue", it.answer))))
            .map(|it| it.answer)
            .collect();
        assert!(letters.len() == 30 && ['A', 'B', 'C'].iter().all(|&letter| letters.contains(letter)));
        assert_eq!(reordered(question(["red", "blue", "None of the above"]), &mut random), None);
    }
}
