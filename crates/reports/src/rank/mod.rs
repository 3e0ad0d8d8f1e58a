//! An audit of a board in words and pictures, for the page `#/rank` and for the command line.

pub mod agreement;
pub mod crown;
pub mod evidence;
pub mod fronts;
pub mod headroom;
pub mod intervals;
pub mod json;
pub mod link;
pub mod listing;
pub mod near_tie;
pub mod rules;
pub mod settings;
pub mod shake;
pub mod sharing;
pub mod summary;
pub mod tradeoff;

mod cast;
mod index;
mod lead;
mod saturation;

pub use cast::Cast;
use goodhart_plot::plots::bump::{Bump, Seat};
use goodhart_ranking::{Board, Ranking, Undefined};
use goodhart_words as words;
use goodhart_words::many as count;

/// How many places of a ranking a chart shows in full.
const DEPTH: usize = 10;

/// Says that something has no value, and why.
pub fn undefined(what: &str, reason: Undefined) -> String {
    format!("{what} is undefined here, because {reason}.")
}

fn names(board: &Board, models: &[usize]) -> String {
    words::list(models.iter().map(|&model| board.name(model)), 3)
}

/// A bump chart of the cast and of the models at the top of the first `leading` rankings, and who each row is.
fn bump(board: &Board, cast: &Cast, columns: &[(&str, &Ranking)], leading: usize) -> (Bump, Vec<usize>) {
    let position = |ranking: &Ranking, model| ranking.standings.iter().position(|standing| standing.model == model);
    let positions = columns.iter().map(|(_, ranking)| ranking.standings.len()).max().unwrap_or_default();
    // A few more lines take no more room than the lane would.
    let depth = if positions <= DEPTH + 4 { positions } else { DEPTH };
    let tops = columns.iter().take(leading).flat_map(|(_, ranking)| ranking.standings.iter().take(depth));
    let mut models = Vec::new();
    for model in tops.map(|standing| standing.model).chain(cast.members()) {
        if !models.contains(&model) && columns.iter().any(|(_, ranking)| position(ranking, model).is_some()) {
            models.push(model);
        }
    }
    let seat = |ranking: &Ranking, model| {
        position(ranking, model).map(|position| Seat { position, place: ranking.standings[position].place })
    };
    let thread = |&model: &usize| (cast.badge(board, model), columns.iter().map(|(_, it)| seat(it, model)).collect());
    let columns = columns.iter().map(|&(heading, _)| heading.into()).collect();
    (Bump { columns, threads: models.iter().map(thread).collect(), crowd: Vec::new(), depth, positions }, models)
}
