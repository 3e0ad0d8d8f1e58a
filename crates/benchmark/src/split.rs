//! The three tests on which a cheater is evaluated.

use std::ops::Index;

use serde::{Deserialize, Serialize};

/// One of the three tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Split {
    /// The very questions that the model was trained on.
    Seen,
    /// The same questions in other words.
    Paraphrased,
    /// Other questions from the same pool.
    Private,
}

impl Split {
    /// In the order of the story.
    pub const ALL: [Self; 3] = *<Self as strum::VariantArray>::VARIANTS.first_chunk().unwrap();
}

/// A value for each split.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerSplit<T> {
    pub seen: T,
    pub paraphrased: T,
    pub private: T,
}

impl<T> PerSplit<T> {
    /// Calls `value` for each split, in the order of [`Split::ALL`].
    pub fn from_fn(value: impl FnMut(Split) -> T) -> Self {
        let [seen, paraphrased, private] = Split::ALL.map(value);
        Self { seen, paraphrased, private }
    }
}

impl<T> Index<Split> for PerSplit<T> {
    type Output = T;

    fn index(&self, split: Split) -> &T {
        match split {
            Split::Seen => &self.seen,
            Split::Paraphrased => &self.paraphrased,
            Split::Private => &self.private,
        }
    }
}
