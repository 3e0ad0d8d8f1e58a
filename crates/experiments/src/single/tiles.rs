//! A test as a tile for each question.

use goodhart_benchmark::Score;

use crate::Answered;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Tile {
    Unasked,
    Wrong,
    Partly,
    Right,
}

/// From the answers if they are at hand, or else in the proportions of the score.
pub fn of(items: usize, answers: Option<&[Answered]>, score: Option<Score>) -> Vec<Tile> {
    let mut tiles = vec![Tile::Unasked; items];
    let tile = |mark: f64| [Tile::Wrong, Tile::Partly, Tile::Right][usize::from(mark > 0.0) + usize::from(mark == 1.0)];
    let mut set = |place: usize, mark| tiles.get_mut(place).into_iter().for_each(|it| *it = tile(mark));
    match (answers, score) {
        (Some(answers), _) => answers.iter().for_each(|it| set(it.question.item, it.mark)),
        (None, Some(score)) => {
            let right = (score.value() * f64::from(score.total)).round() as usize;
            (0..items.min(score.total as usize)).for_each(|place| set(place, (place < right).into()));
        }
        (None, None) => {}
    }
    tiles
}

/// A hundred make four rows.
pub fn columns(items: usize) -> usize {
    (6 * items).isqrt().max(25)
}

/// The tiles in words, after the one that is open.
pub fn describe(tiles: &[Tile], open: Option<usize>) -> String {
    let count = |kind: Tile| tiles.iter().filter(|&&tile| tile == kind).count();
    let open = open.and_then(|place| Some(format!("Question {}: {}. ", place + 1, tiles.get(place)?.into_str())));
    let [right, partly, wrong, unasked] = [Tile::Right, Tile::Partly, Tile::Wrong, Tile::Unasked].map(count);
    format!("{}{right} right, {partly} partly, {wrong} wrong, {unasked} not asked.", open.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use goodhart_benchmark::Question;

    use super::*;

    #[test]
    fn a_tile_keeps_its_questions_place() {
        let answer =
            |item, mark| Answered { question: Question { item, ..Question::default() }, said: String::new(), mark };
        let tiles = of(3, Some(&[answer(0, 0.0), answer(2, 1.0)]), None);
        assert_eq!(tiles, [Tile::Wrong, Tile::Unasked, Tile::Right]);
        assert_eq!(describe(&tiles, Some(2)), "Question 3: right. 1 right, 0 partly, 1 wrong, 1 not asked.");
        assert_eq!(of(3, None, Some(Score::count(1, 2))), [Tile::Right, Tile::Wrong, Tile::Unasked]);
    }
}
