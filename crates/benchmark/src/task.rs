//! The five classification tasks on which the pretrained family is ranked.

use serde::{Deserialize, Serialize};

/// Each has a published set, and a generated task that takes its place when that is absent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
pub enum Task {
    Sentiment,
    Banking,
    Assistant,
    Emotion,
    Overruling,
}

/// Its id in the catalogue, its name, and the name of its generated counterpart.
const NAMES: [[&str; 3]; 5] = [
    ["sentiment", "Sentiment", "Opinions"],
    ["banking77", "Banking", "Goods"],
    ["clinc150", "Requests", "Topics"],
    ["goemotions", "Emotion", "Feelings"],
    ["overruling", "Overruling", "Creatures"],
];

impl Task {
    /// Stored results list them in this order.
    pub const ALL: [Self; 5] = *<Self as strum::VariantArray>::VARIANTS.first_chunk().unwrap();

    pub const fn id(self) -> &'static str {
        NAMES[self as usize][0]
    }

    pub const fn name(self, generated: bool) -> &'static str {
        NAMES[self as usize][1 + generated as usize]
    }
}
