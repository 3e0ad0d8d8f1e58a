//! A leaderboard with a newcomer on it, folded to the rows that tell the story.

use goodhart_plot::Table;
use goodhart_ranking::{Column, Entry};

/// The model that most people have heard of. It is never folded away.
const LANDMARK: &str = "GPT-4o (";

/// One line of the leaderboard.
#[derive(Debug, Clone, PartialEq)]
pub enum Row {
    /// A real model, ranked with the newcomer counted.
    Model(Entry),
    /// The newcomer, at this rank.
    Newcomer(usize),
    /// This many models, not shown.
    Folded(usize),
}

/// The best-scoring release of GPT-4o.
pub fn landmark(column: &Column) -> Option<&Entry> {
    column.entries().iter().find(|entry| entry.name.starts_with(LANDMARK))
}

/// Every model, with the newcomer after those that it ties with.
pub fn all(column: &Column, newcomer: Option<f64>) -> Vec<Row> {
    let place = newcomer.map(|score| column.entries().len() - column.beaten_by(score));
    let row = |(index, entry): (usize, &Entry)| {
        let overtaken = place.is_some_and(|place| index >= place);
        Row::Model(Entry { rank: entry.rank + usize::from(overtaken), ..entry.clone() })
    };
    let mut rows: Vec<_> = column.entries().iter().enumerate().map(row).collect();
    if let Some((place, score)) = place.zip(newcomer) {
        rows.insert(place, Row::Newcomer(column.rank_of(score)));
    }
    rows
}

/// As [`all`], but in `lines` lines wherever the newcomer stands, so that the page does not jump.
pub fn folded(column: &Column, newcomer: Option<f64>, lines: usize) -> Vec<Row> {
    let rows = all(column, newcomer);
    let landmark = landmark(column).map(|entry| &entry.name);
    let landmark = rows.iter().position(|row| matches!(row, Row::Model(entry) if Some(&entry.name) == landmark));
    let place = rows.iter().position(|row| matches!(row, Row::Newcomer(_)));

    // Most wanted first: the newcomer, both ends, the landmark, the newcomer's neighbours, then more of each end.
    let last = rows.len().saturating_sub(1);
    let neighbours = place.into_iter().flat_map(|place| [place.saturating_sub(1), last.min(place + 1)]);
    let ends = (1..=last / 2).flat_map(|n| [2 * n - 1, 2 * n, last - n]);
    let mut shown = vec![false; rows.len()];
    for index in place.into_iter().chain([0, last]).chain(landmark).chain(neighbours).chain(ends) {
        let mut more = shown.clone();
        if let Some(flag) = more.get_mut(index) {
            *flag = true;
        }
        if runs(&more).count() <= lines {
            shown = more;
        }
    }

    let mut next = 0;
    let line = |run: &[bool]| {
        next += run.len();
        // Folding one row would save nothing.
        if run.len() == 1 { rows[next - 1].clone() } else { Row::Folded(run.len()) }
    };
    runs(&shown).map(line).collect()
}

/// A line for each shown row, and one for each stretch of hidden ones.
fn runs(shown: &[bool]) -> impl Iterator<Item = &[bool]> {
    shown.chunk_by(|a, b| !a && !b)
}

/// Every row, for saving.
pub fn table(column: &Column, newcomer: Option<f64>) -> Table {
    let line =
        |name: &str, rank: usize, score: f64| vec![name.into(), rank.to_string(), format!("{:.1}", 100.0 * score)];
    let row = |row| match row {
        Row::Model(entry) => Some(line(&entry.name, entry.rank, entry.score)),
        Row::Newcomer(rank) => Some(line("The cheater", rank, newcomer?)),
        Row::Folded(_) => None,
    };
    Table::new(["Model", "Rank", "Right (%)"]).with_rows(all(column, newcomer).into_iter().filter_map(row))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ninety models from 0.90 down to 0.01, the landmark eleventh.
    fn column() -> Column {
        let name = |n| if n == 80 { "GPT-4o (a)".to_owned() } else { format!("m{n}") };
        Column::new((1..=90).map(|n| (name(n), f64::from(n) / 100.0)))
    }

    fn sketch(rows: &[Row]) -> String {
        let cell = |row: &Row| match row {
            Row::Model(entry) => entry.rank.to_string(),
            Row::Newcomer(rank) => format!("[{rank}]"),
            Row::Folded(count) => format!("+{count}"),
        };
        rows.iter().map(cell).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_story_keeps_its_rows() {
        assert_eq!(sketch(&folded(&column(), None, 9)), "1 2 3 4 +6 11 +77 89 90");
        assert_eq!(sketch(&folded(&column(), Some(1.0), 9)), "[1] 2 3 4 +7 12 +77 90 91");
        assert_eq!(sketch(&folded(&column(), Some(0.0), 9)), "1 2 3 4 +6 11 +78 90 [91]");
    }

    #[test]
    fn a_tie_is_shared_and_pushes_only_the_beaten_down() {
        assert!(sketch(&all(&column(), Some(0.89))).starts_with("1 2 [2] 4 5"));
    }

    #[test]
    fn every_score_gives_the_same_height_and_loses_no_model() {
        for score in (0..=200).map(|n| f64::from(n) / 200.0) {
            let rows = folded(&column(), Some(score), 11);
            let models: usize = rows.iter().map(|row| if let Row::Folded(count) = row { *count } else { 1 }).sum();
            assert_eq!((rows.len(), models), (11, 91), "{}", sketch(&rows));
            assert!(rows.contains(&Row::Newcomer(column().rank_of(score))));
            assert!(rows.iter().any(|row| matches!(row, Row::Model(entry) if entry.name == "GPT-4o (a)")));
        }
    }

    #[test]
    fn an_empty_board_has_only_the_newcomer() {
        assert_eq!(folded(&Column::new([]), None, 9), []);
        assert_eq!(folded(&Column::new([]), Some(0.5), 9), [Row::Newcomer(1)]);
    }
}
