//! The ranking on a single task, and where a newcomer would stand in it.

use crate::ranks::TIE;

/// A model's place in a column.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// The model's name.
    pub name: String,
    /// Its score on the task.
    pub score: f64,
    /// One more than the number of models that beat it, so ties share a place: 1, 2, 2, 4.
    pub rank: usize,
}

/// Models ordered best first, and by name within a tie.
#[derive(Debug, Clone, PartialEq)]
pub struct Column {
    entries: Vec<Entry>,
}

impl Column {
    /// Ranks `(name, score)` pairs. Their order does not matter.
    pub fn new(scores: impl IntoIterator<Item = (String, f64)>) -> Self {
        let mut entries: Vec<_> = scores.into_iter().map(|(name, score)| Entry { name, score, rank: 0 }).collect();
        entries.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.name.cmp(&b.name)));
        let mut column = Self { entries };
        for index in 0..column.entries.len() {
            column.entries[index].rank = column.rank_of(column.entries[index].score);
        }
        column
    }

    /// Every model, best first.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The place that a newcomer with this score would take: 2 for 0.8 among 0.9, 0.8 and 0.7.
    pub fn rank_of(&self, score: f64) -> usize {
        1 + self.entries.partition_point(|entry| entry.score > score + TIE)
    }

    /// How many models a newcomer with this score would beat outright: 1 for 0.8 among 0.9, 0.8 and 0.7.
    pub fn beaten_by(&self, score: f64) -> usize {
        self.entries.len() - self.entries.partition_point(|entry| entry.score >= score - TIE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(scores: &[(&str, f64)]) -> Column {
        Column::new(scores.iter().map(|&(name, score)| (name.to_owned(), score)))
    }

    #[test]
    fn ties_share_a_rank_whatever_the_row_order() {
        let ranked = column(&[("d", 0.1), ("c", 0.5), ("b", 0.5), ("a", 0.9)]);
        let places: Vec<_> = ranked.entries().iter().map(|e| (e.name.as_str(), e.rank)).collect();
        assert_eq!(places, [("a", 1), ("b", 2), ("c", 2), ("d", 4)]);
        assert_eq!(ranked, column(&[("b", 0.5), ("a", 0.9), ("d", 0.1), ("c", 0.5)]));
    }

    #[test]
    fn a_newcomer_is_placed_among_the_others() {
        let ranked = column(&[("a", 0.9), ("b", 0.3), ("c", 0.2)]);
        let place = |score| (ranked.rank_of(score), ranked.beaten_by(score));
        assert_eq!(place(1.0), (1, 3));
        assert_eq!(place(0.1 + 0.2), (2, 1)); // rounding does not break a tie
        assert_eq!(place(0.0), (4, 0));
        assert_eq!(column(&[]).rank_of(0.5), 1);
    }
}
