//! Tables of votes between two models.

use goodhart_ranking::records::{Answer, Outcome as Verdict, Votes};

use super::cell::{self, Cell};
use super::frame::Frame;
use crate::found::{Outcome, quote, some_of};
use crate::names::words;
use crate::votes::Ballots;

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
const TIE: [&str; 14] = [
    "tie",
    "tied",
    "draw",
    "both",
    "neither",
    "same",
    "equal",
    "both bad",
    "bothbad",
    "tie bothbad",
    "tie both bad",
    "both good",
    "both are bad",
    "no preference",
];
/// Verdicts whose sense is in their signs, without their spaces.
const SIGNS: [&[&str]; 3] = [&["a>b", "a>>b"], &["b>a", "b>>a", "a<b"], &["a=b", "=", "0.5", "0,5"]];
/// How the headings of the two answers end, and what stands before that.
const ENDINGS: [[&str; 2]; 3] = [["a", "b"], ["1", "2"], ["left", "right"]];
const TEXTS: [&str; 4] = ["answer", "response", "output", "completion"];
const LENGTHS: [&str; 6] = ["length", "len", "tokens", "num tokens", "chars", "words"];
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
    texts: Option<[usize; 2]>,
    lengths: Option<[usize; 2]>,
}

impl Columns {
    /// Nothing if the table is not of votes.
    pub fn find(header: &[String]) -> Option<Self> {
        let header: Vec<_> = header.iter().take(200).map(|heading| words(heading)).collect();
        let find = |name: &str| header.iter().position(|heading| heading == name);
        let both = |[first, second]: [&str; 2]| Some([find(first)?, find(second)?]);
        let prompt = PROMPT.into_iter().find_map(find);
        let paired = |starts: &[&str]| {
            let mut names =
                starts.iter().flat_map(|start| ENDINGS.map(|endings| endings.map(|end| format!("{start} {end}"))));
            names.find_map(|[first, second]| both([&first, &second]))
        };
        let Some(sides) = SIDES.into_iter().find_map(both) else {
            return Some(Self {
                sides: both(["winner", "loser"])?,
                winner: Winner::First,
                prompt,
                texts: None,
                lengths: None,
            });
        };
        let flags = || Some(Winner::Flags([find("winner model a")?, find("winner model b")?, find("winner tie")?]));
        let named = ["winner", "outcome", "vote", "verdict"].into_iter().find_map(find).map(Winner::Named);
        let winner = named.or_else(flags).or(find("preference").map(Winner::Preference))?;
        Some(Self { sides, winner, prompt, texts: paired(&TEXTS), lengths: paired(&LENGTHS) })
    }

    pub fn read(&self, frame: &mut Frame) -> Outcome<Votes> {
        let (mut ballots, mut undecided) = (Ballots::default(), Vec::new());
        for &row in &frame.body {
            let names = [frame.name(row, self.sides[0])?, frame.name(row, self.sides[1])?];
            if names[0].to_lowercase() == names[1].to_lowercase() {
                return Err(frame.fault(row, self.sides[1], &format!("{} faces itself", quote(&names[1]))));
            }
            let prompt = self.prompt.map(|column| frame.text(row, column)).filter(|id| !id.is_empty());
            match self.verdict(frame, row, &names)? {
                Some(verdict) => ballots.cast([&names[0], &names[1]], verdict, prompt, self.answers(frame, row)?)?,
                None => undecided.push(frame.grid.line(row)),
            }
        }
        let (count, rows) = (undecided.len(), some_of(undecided.iter().map(|row| format!("row {row}")), 5));
        frame
            .warnings
            .extend((count > 0).then(|| format!("Rows left out because they name no winner: {count} ({rows}).")));
        Ok(ballots.votes)
    }

    /// A length that the file gives counts before that of the text.
    fn answers(&self, frame: &Frame, row: usize) -> Outcome<Option<[Answer; 2]>> {
        let answer = |side: usize| {
            let text = self.texts.map(|columns| frame.text(row, columns[side]));
            let length = match self.lengths.map(|it| (it[side], cell::read(frame.text(row, it[side]), frame.decimal))) {
                None | Some((_, Cell::Gap)) => text.map(|text| text.chars().count() as u32),
                Some((_, Cell::Number(number))) if number.value >= 0.0 => Some(number.value.round() as u32),
                Some((column, _)) => {
                    return Err(frame.fault(
                        row,
                        column,
                        &format!("{} is not a length", quote(frame.text(row, column))),
                    ));
                }
            };
            Ok(length.map(|length| Answer { length, text: text.map(Into::into) }))
        };
        Ok(answer(0)?.zip(answer(1)?).map(Into::into))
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
                let signs = frame.text(row, column).to_lowercase().replace([' ', '[', ']'], "");
                let by_sign = SIGNS.iter().position(|list| list.contains(&signs.as_str()));
                (column, by_name.or(by_sign).or(by_side).map(|index| ALL[index]))
            }
        };
        let text = frame.text(row, column);
        if verdict.is_none() && cell::read(text, None) != Cell::Gap {
            return Err(frame.fault(row, column, &format!("{} names neither side nor a tie", quote(text))));
        }
        Ok(verdict)
    }
}
