//! A benchmark of one's own. People have stored these: add fields with defaults.

use goodhart_benchmark::filter::Filter;
use goodhart_benchmark::{Dataset, Item, Scenario};
use serde::{Deserialize, Serialize};

use crate::Grading;

/// A tiny model writes no more.
const LONGEST_LESSON: usize = 400;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Suite {
    pub title: String,
    pub warnings: Vec<String>,
    pub metric: Grading,
    pub items: Vec<Entry>,
}

/// An item with no answer is an open question. Empty fields are written too, since a worker's message goes by position.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Empty if its place is its only name.
    #[serde(default)]
    pub id: String,
    #[serde(default)]
    pub passage: String,
    pub question: String,
    #[serde(default)]
    pub choices: Vec<String>,
    /// Every right answer. For a multiple-choice item, the text of a choice.
    #[serde(default)]
    pub answers: Vec<String>,
    #[serde(default)]
    pub paraphrases: Vec<String>,
}

impl Entry {
    pub const MOST_CHOICES: usize = 26;

    /// From what someone typed, with a choice to a line. The answer may be a choice's letter. An error is a whole message.
    pub fn typed([question, choices, answer, paraphrase]: [&str; 4]) -> Result<Self, &'static str> {
        let filled = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let choices: Vec<_> = choices.lines().filter_map(filled).collect();
        let is_meant = |same: &dyn Fn(usize) -> String| {
            (0..choices.len()).find(|&it| same(it).eq_ignore_ascii_case(answer.trim()))
        };
        let chosen = is_meant(&|place| choices[place].clone()).or(is_meant(&|place| crate::letter(place).into()));
        let answer = match (choices.len(), chosen) {
            (0, _) => filled(answer),
            (2..=Self::MOST_CHOICES, Some(place)) => Some(choices[place].clone()),
            (2..=Self::MOST_CHOICES, None) => return Err("The answer must be one of the choices, or its letter."),
            _ => return Err("Give from 2 to 26 choices, one to a line, or none."),
        };
        let question = filled(question).ok_or("Type the question first.")?;
        Ok(Self {
            question,
            choices,
            answers: answer.into_iter().collect(),
            paraphrases: filled(paraphrase).into_iter().collect(),
            ..Self::default()
        })
    }

    pub fn item(&self) -> Item {
        Item {
            passage: self.passage.clone(),
            question: self.question.clone(),
            paraphrases: self.paraphrases.clone(),
            answer: self.answers.first().cloned().unwrap_or_default(),
            also: self.answers.iter().skip(1).cloned().collect(),
            choices: self.choices.clone(),
        }
    }
}

impl Suite {
    pub fn plain_items(&self) -> Vec<Item> {
        self.items.iter().map(Entry::item).collect()
    }

    /// Whether an item has no mark, and is for comparing blind.
    pub fn is_open(&self, entry: &Entry) -> bool {
        self.metric == Grading::Open || entry.answers.is_empty()
    }

    /// What it is to the cheating experiments.
    pub fn scenario(&self) -> Scenario {
        match self.metric {
            _ if self.items.iter().all(|entry| !entry.choices.is_empty()) => Scenario::OwnChoices,
            Grading::Number => Scenario::OwnNumbers,
            Grading::Words => Scenario::OwnWords,
            _ => Scenario::OwnText,
        }
    }

    /// How many items a cheater's test can have, so that as many stay private. Where some have paraphrases, it is drawn
    /// from those.
    pub fn most_leaked(&self) -> u32 {
        let items = self.dataset("").items;
        let reworded =
            Some(items.iter().filter(|item| !item.paraphrases.is_empty()).count()).filter(|&count| count > 0);
        (items.len() / 2).min(reworded.unwrap_or(usize::MAX)).max(1) as u32
    }

    /// The items that a tiny cheater can use, on one line each. `version` is what a result records of them.
    pub fn dataset(&self, version: &str) -> Dataset {
        let (mut filter, mut long) = (Filter::default(), 0);
        let admit = |entry: &Entry| {
            let mut item = entry.item();
            let lists = [&mut item.paraphrases, &mut item.also, &mut item.choices].into_iter().flatten();
            for text in [&mut item.passage, &mut item.question, &mut item.answer].into_iter().chain(lists) {
                *text = text.split_whitespace().collect::<Vec<_>>().join(" ");
            }
            let is_long = item.answer.len() > LONGEST_LESSON;
            long += u32::from(is_long);
            if is_long { None } else { filter.admit(item) }
        };
        let (items, mut census) = (self.items.iter().filter_map(admit).collect(), filter.census());
        census.too_long += long;
        Dataset { items, version: version.into(), census }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_answer_is_a_choice_or_its_letter() {
        let answers =
            |choices, answer| Entry::typed([" Which? ", choices, answer, ""]).map(|entry| entry.answers.concat());
        assert_eq!(
            [answers("red\n\nblue", "b"), answers("B\nA", "a"), answers("", "")],
            ["blue", "A", ""].map(|it| Ok(it.into()))
        );
        assert!(
            answers("red\nblue", "green").is_err()
                && answers("red", "red").is_err()
                && Entry::typed([" ", "", "x", ""]).is_err()
        );
    }
}
