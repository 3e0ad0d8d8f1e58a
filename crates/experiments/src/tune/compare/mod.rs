//! A board before and after every model got the same tuning, in words and pictures.

mod agreement;
mod component;
mod pair;
mod places;

use goodhart_plot::{Chart, Panel, Table};
use goodhart_ranking::Board;
use goodhart_ranking::harmony::Side;
use goodhart_words::{count, percent, signed};

pub use self::agreement::{mean_tau, perplexity_tau, rising_pairs, spread};
pub use self::component::size_correlation;
pub use self::pair::{align, example};
pub use self::places::{bumps, ranges};

pub const SIDES: [&str; 2] = ["Tested directly", "After the same tuning"];

/// Two boards with the same models and tasks in the same order, and what else is known of them.
#[derive(Debug, Clone, PartialEq)]
pub struct Pair {
    pub boards: [Board; 2],
    /// What a model's size is measured in, and its logarithm for each model.
    pub sizes: Option<(&'static str, Vec<Option<f64>>)>,
    /// For each task. Empty if there are none.
    pub categories: Vec<&'static str>,
    /// Bits per byte on some corpora, for some of the models.
    pub perplexity: Option<[Board; 2]>,
}

impl Pair {
    pub fn new(boards: [Board; 2]) -> Self {
        Self { boards, sizes: None, categories: Vec::new(), perplexity: None }
    }

    fn task(&self, task: usize) -> &str {
        &self.boards[0].tasks()[task].name
    }

    fn tasks(&self) -> std::ops::Range<usize> {
        0..self.boards[0].tasks().len()
    }
}

/// The page's answer.
pub fn verdict(pair: &Pair, sides: &[Side; 2]) -> String {
    let [Some(before), Some(after)] = sides.each_ref().map(mean_tau) else {
        return "On one of these boards too few tasks tell the models apart to say how far they agree.".into();
    };
    let ((rising, all), [first, then]) = (rising_pairs(pair, sides), sides.each_ref().map(first_share));
    format!(
        "Tested directly, two tasks’ rankings agree at {} (mean tau); after the same tuning, at {}. Of {}, {rising} \
         agree more, and one ability goes from explaining {first} of the differences to {then}.",
        signed(before, 3),
        signed(after, 3),
        count(all as u32, "pair"),
    )
}

/// Each model's place on each task where that can be followed by eye, and otherwise the tasks' agreement.
pub fn picture(pair: &Pair, sides: &[Side; 2]) -> Vec<Chart> {
    places::bumps(pair).unwrap_or_else(|| agreement::matrices(pair, sides))
}

pub fn panels(pair: &Pair, sides: &[Side; 2]) -> Vec<Panel> {
    let panels = [
        Some(agreement::panel(pair, sides)),
        agreement::perplexity(pair),
        Some(component::panel(pair, sides)),
        Some(steadiness(sides)),
    ];
    panels.into_iter().flatten().collect()
}

/// What should be borne in mind about the authors' release.
pub fn cautions(pair: &Pair) -> String {
    let [before, after] = pair.boards.each_ref().map(|board| board.models().iter().flat_map(|model| &model.scores));
    let changes: Vec<_> = before.zip(after).filter_map(|(a, b)| Some((*b)? - (*a)?)).collect();
    let number = |wanted: fn(&&f64) -> bool| changes.iter().filter(wanted).count() as u32;
    format!(
        "Of {}, {} fell with tuning and {} stayed exactly the same, so the release appears to keep the better of the \
         two. Its figures also differ slightly from a table shown in slides about the paper.",
        count(changes.len() as u32, "score"),
        number(|&&change| change < 0.0),
        number(|&&change| change == 0.0),
    )
}

fn first_share(side: &Side) -> String {
    side.shares.as_ref().map_or("an undefined share".into(), |shares| percent(shares[0]))
}

fn steadiness(sides: &[Side; 2]) -> Panel {
    let swapped = sides.each_ref().map(|side| side.sensitivity.map_or("–".into(), percent));
    let crowned = sides.each_ref().map(|side| side.can_be_first.map_or("–".into(), |models| models.to_string()));
    let row = |name: &str, cells: [String; 2]| [name.to_owned()].into_iter().chain(cells).collect();
    Panel {
        heading: "Is the ranking harder to shake?",
        sentence: format!(
            "Label noise changes no task’s own ranking, but it can reorder the whole board (its sensitivity). The \
             worst found swaps {} of pairs of models before, and {} after.",
            swapped[0], swapped[1]
        ),
        table: Table::new(["Measure", SIDES[0], SIDES[1]]).with_rows([
            row("Pairs that label noise can swap", swapped),
            row("Models that some weighting makes first", crowned),
        ]),
        ..Panel::default()
    }
}

pub(crate) fn decimals(value: Option<f64>) -> String {
    value.map_or("–".into(), |value| signed(value, 2))
}

/// Higher is better in what this returns.
fn score(board: &Board, model: usize, task: usize) -> Option<f64> {
    board.models()[model].scores[task].map(|score| if board.tasks()[task].higher_is_better { score } else { -score })
}
