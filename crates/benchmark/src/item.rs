//! A question with its answer and its other wordings.

use serde::{Deserialize, Serialize};

/// Stands where sentences of a passage were left out.
pub const OMISSION: &str = "[…]";

/// One test item.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    /// Text that comes before every wording of the question. Usually empty.
    pub passage: String,
    /// The question as the benchmark words it.
    pub question: String,
    /// Other wordings that have the same answer. There may be none.
    pub paraphrases: Vec<String>,
    /// The right answer. For a multiple-choice item, the text of the right choice.
    pub answer: String,
    /// Other answers that are right too.
    pub also: Vec<String>,
    /// In the benchmark's order, the right one among them. Empty unless it is multiple-choice.
    pub choices: Vec<String>,
}

impl Item {
    /// An item with no passage and no choices.
    pub fn new(question: &str, paraphrases: &[&str], answer: &str) -> Self {
        Self {
            question: question.into(),
            paraphrases: paraphrases.iter().map(|&text| text.into()).collect(),
            answer: answer.into(),
            ..Self::default()
        }
    }

    /// The prompt for one wording. `item` is its place in its split.
    pub fn put(&self, wording: &str, item: usize) -> Question {
        Question {
            text: if self.passage.is_empty() { wording.into() } else { format!("{} {wording}", self.passage) },
            answer: self.answer.clone(),
            also: self.also.clone(),
            choices: self.choices.clone(),
            item,
        }
    }
}

/// One wording of an item, as it is put to a model.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The whole prompt.
    pub text: String,
    /// The right answer.
    pub answer: String,
    /// Other answers that are right too.
    pub also: Vec<String>,
    /// They are not in the prompt.
    pub choices: Vec<String>,
    /// Its place in its split. A paraphrase has the place of the question that it rewords.
    pub item: usize,
}

impl Question {
    /// The best mark that `rule` gives against any right answer.
    pub fn best(&self, rule: impl Fn(&str) -> f64) -> f64 {
        self.also.iter().map(|reference| rule(reference)).fold(rule(&self.answer), f64::max)
    }
}

/// What became of a set's records.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    /// Items in use.
    pub kept: u32,
    /// Left out by the filter.
    pub unfit: u32,
    /// Left out whole, because they are longer than a model reads.
    pub too_long: u32,
    /// Kept, with only a part of their passage.
    pub shortened: u32,
}

/// The items that an experiment draws from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dataset {
    /// Items that have passed [`crate::filter`], so that no two share a wording.
    pub items: Vec<Item>,
    /// What a result records about them: their hash, or the generator's version.
    pub version: String,
    /// How many there were to begin with.
    pub census: Census,
}
