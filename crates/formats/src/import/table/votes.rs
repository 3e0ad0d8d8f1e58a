//! Tables of votes between two models.

use goodhart_ranking::records::{Outcome as Verdict, Votes};

use super::cell::{self, Cell};
use super::frame::Frame;
use crate::import::found::{Outcome, quote};
use crate::import::names::words;
use crate::import::votes::Ballots;

/// In order of preference: where a file has both, `left` and `right` hold names and `model_x` and `model_y` ids.
const SIDES: [[&str; 2]; 6] = [
    ["model a", "model b"],
    ["left", "right"],
    ["model 1", "model 2"],
    ["model1", "model2"],
    ["generator 1", "generator 2"],
    ["model x", "model y"],
];
const FIRST: [&str; 6] = ["model a", "a", "left", "model 1", "model x", "first"];
const SECOND: [&str; 6] = ["model b", "b", "right", "model 2", "model y", "second"];
const TIE: [&str; 7] = ["tie", "draw", "both bad", "bothbad", "tie bothbad", "both good", "equal"];
const PROMPT: [&str; 5] = ["question id", "prompt id", "prompt", "question", "instruction"];

enum Winner {
    /// A side, a tie, or the winner's name.
    Named(usize),
    /// A 1 in one of three columns.
    Flags([usize; 3]),
    /// AlpacaEval's: 1 for the first, 2 for the second, and anything between.
    Preference(usize),
    /// The columns are the winner and the loser.
    First,
}

pub struct Columns {
    sides: [usize; 2],
    winner: Winner,
    prompt: Option<usize>,
}

impl Columns {
    /// Nothing if the table is not of votes.
    pub fn find(header: &[String]) -> Option<Self> {
        let header: Vec<_> = header.iter().take(200).map(|heading| words(heading)).collect();
        let find = |name: &str| header.iter().position(|heading| heading == name);
        let both = |[first, second]: [&str; 2]| Some([find(first)?, find(second)?]);
        let prompt = PROMPT.into_iter().find_map(find);
        let Some(sides) = SIDES.into_iter().find_map(both) else {
            return Some(Self { sides: both(["winner", "loser"])?, winner: Winner::First, prompt });
        };
        let flags = || Some(Winner::Flags([find("winner model a")?, find("winner model b")?, find("winner tie")?]));
        let named = ["winner", "outcome", "vote"].into_iter().find_map(find).map(Winner::Named);
        Some(Self { sides, winner: named.or_else(flags).or(find("preference").map(Winner::Preference))?, prompt })
    }

    pub fn read(&self, frame: &mut Frame) -> Outcome<Votes> {
        let (mut ballots, mut undecided) = (Ballots::default(), 0);
        for &row in &frame.body {
            let names = [frame.name(row, self.sides[0])?, frame.name(row, self.sides[1])?];
            let prompt = self.prompt.map(|column| frame.text(row, column)).filter(|id| !id.is_empty());
            match self.verdict(frame, row, &names)? {
                Some(verdict) => ballots.cast([&names[0], &names[1]], verdict, prompt)?,
                None => undecided += 1,
            }
        }
        frame
            .warnings
            .extend((undecided > 0).then(|| format!("Rows left out because they name no winner: {undecided}.")));
        Ok(ballots.votes)
    }

    fn verdict(&self, frame: &Frame, row: usize, names: &[String; 2]) -> Outcome<Option<Verdict>> {
        const ALL: [Verdict; 3] = [Verdict::First, Verdict::Second, Verdict::Tie];
        let (column, verdict) = match self.winner {
            Winner::First => return Ok(Some(Verdict::First)),
            Winner::Flags(columns) => {
                let is_set = |&(column, _): &(usize, Verdict)| {
                    ["1", "1.0", "true"].contains(&frame.text(row, column).to_lowercase().as_str())
                };
                return Ok(columns.into_iter().zip(ALL).find(is_set).map(|(_, verdict)| verdict));
            }
            Winner::Preference(column) => match cell::read(frame.text(row, column), frame.decimal) {
                Cell::Number(number) if (1.0..=2.0).contains(&number.value) => (
                    column,
                    Some(
                        [Verdict::First, Verdict::Tie, Verdict::Second]
                            [(number.value.total_cmp(&1.5) as i8 + 1) as usize],
                    ),
                ),
                _ => (column, None),
            },
            Winner::Named(column) => {
                let (name, said) = (cell::name(frame.text(row, column)), words(frame.text(row, column)));
                let by_name = names.iter().position(|side| side.eq_ignore_ascii_case(&name));
                let by_side = [&FIRST[..], &SECOND, &TIE].iter().position(|list| list.contains(&said.as_str()));
                (column, by_name.or(by_side).map(|index| ALL[index]))
            }
        };
        let text = frame.text(row, column);
        if verdict.is_none() && cell::read(text, None) != Cell::Gap {
            return Err(frame.fault(row, column, &format!("{} names neither side nor a tie", quote(text))));
        }
        Ok(verdict)
    }
}
