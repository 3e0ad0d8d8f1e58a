//! A question with its answer and its other wordings.

/// One test item. A multiple-choice item keeps only the text of its right choice.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    /// The question as the benchmark words it.
    pub question: String,
    /// Other wordings that have the same answer. There may be none.
    pub paraphrases: Vec<String>,
    /// The right answer.
    pub answer: String,
}

/// The items that an experiment draws from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dataset {
    /// Items that have passed [`crate::filter`], so that no two share a wording.
    pub items: Vec<Item>,
    /// What a result records about them: their hash, or the generator's version.
    pub version: String,
}

#[cfg(test)]
impl Item {
    pub(crate) fn new(question: &str, paraphrases: &[&str], answer: &str) -> Self {
        Self {
            question: question.into(),
            paraphrases: paraphrases.iter().map(|&text| text.into()).collect(),
            answer: answer.into(),
        }
    }
}
