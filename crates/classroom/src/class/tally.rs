//! Finds the codes in whatever was pasted, and says why any is not counted.

use std::fmt;

use goodhart_words::quote;

use super::code::{Code, LENGTH, PREFIX, VERSION};
use super::{Experiment, Reading};

pub const MOST_CODES: usize = 1000;
/// Chat programs swap a hyphen for any of these.
const DASHES: &str = "-‐‑‒–—−";
/// And put these into a long word, to let it break.
const UNSEEN: [char; 6] = ['\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Damaged,
    Newer,
    OtherExperiment,
    OtherEdition,
    /// Of the code on this line.
    Repeat(usize),
    /// It has the seed of the code on this line, and other figures.
    Contradicts(usize),
    /// It and all after it are over the limit.
    TooMany,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rejected {
    /// From 1.
    pub line: usize,
    pub text: String,
    pub fault: Fault,
}

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {}: {} ", self.line, quote(&self.text))?;
        match self.fault {
            Fault::Damaged => write!(f, "is damaged: it fails its checksum. Ask for it again."),
            Fault::Newer => write!(f, "comes from a newer version of Goodhart. Reload to get the latest page."),
            Fault::OtherExperiment => write!(f, "is from another experiment, or other settings."),
            Fault::OtherEdition => {
                write!(
                    f,
                    "was made with other data, or a newer engine. Both of you should reload, and its owner run again."
                )
            }
            Fault::Repeat(line) => write!(f, "is a repeat of the code on line {line}, and is counted once."),
            Fault::Contradicts(line) => {
                write!(
                    f,
                    "has the seed of the code on line {line}, but other figures. Reproduce that one to see which is true."
                )
            }
            Fault::TooMany => write!(f, "and all after it are left out: the limit is {MOST_CODES} codes."),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tally {
    /// Each with its line.
    pub counted: Vec<(usize, Code, Reading)>,
    pub rejected: Vec<Rejected>,
}

impl Tally {
    pub fn new(pasted: &str, experiment: &Experiment) -> Self {
        let ours: Vec<_> = experiment.editions().map(|it| Code::new(experiment.fingerprint(), it, 0, [0; 4])).collect();
        let (mut tally, text) = (Self::default(), pasted.replace(UNSEEN, "").replace("\r\n", "\n"));
        let lines: Vec<_> = text.split(['\n', '\r']).collect();
        let found = (0..lines.len()).flat_map(|place| {
            let next = lines.get(place + 1).copied().unwrap_or_default();
            scan(lines[place], next).into_iter().map(move |(text, code)| (place + 1, text, code))
        });
        for (count, (line, text, code)) in found.take(MOST_CODES + 1).enumerate() {
            let code = if count == MOST_CODES { Err(Fault::TooMany) } else { code };
            match code.and_then(|code| Ok((code, tally.admit(code, &ours, experiment)?))) {
                Ok((code, reading)) => tally.counted.push((line, code, reading)),
                Err(fault) => tally.rejected.push(Rejected { line, text: text.into(), fault }),
            }
        }
        tally
    }

    pub fn codes(&self) -> Vec<Code> {
        self.counted.iter().map(|counted| counted.1).collect()
    }

    fn admit(&self, code: Code, ours: &[Code], experiment: &Experiment) -> Result<Reading, Fault> {
        match self.counted.iter().find(|other| other.1.seed == code.seed) {
            _ if ours.iter().all(|it| it.experiment != code.experiment) => Err(Fault::OtherExperiment),
            _ if ours.iter().all(|it| it.edition != code.edition) => Err(Fault::OtherEdition),
            Some(&(line, other, _)) => {
                Err(if other.figures == code.figures { Fault::Repeat(line) } else { Fault::Contradicts(line) })
            }
            None => Reading::new(experiment.settings().mode, code.figures).ok_or(Fault::Damaged),
        }
    }
}

/// The letters and digits that a text starts with.
fn word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len())]
}

/// The version that a text starts by naming, and what follows the dash.
fn opening(text: &str) -> Option<(u32, &str)> {
    let rest =
        text.get(..PREFIX.len()).filter(|start| start.eq_ignore_ascii_case(PREFIX)).map(|_| &text[PREFIX.len()..])?;
    let (digit, rest) = rest.split_at_checked(1)?;
    Some((digit.parse().ok()?, rest.strip_prefix(|c| DASHES.contains(c))?))
}

/// Whatever on a line is meant as a code. One that ends the line may have wrapped on to the `next`.
fn scan<'a>(line: &'a str, next: &str) -> Vec<(&'a str, Result<Code, Fault>)> {
    let (mut found, mut rest, mut starts_word) = (Vec::new(), line, true);
    while let Some(first) = rest.chars().next() {
        let (length, code) = match opening(rest) {
            Some((version, body)) => {
                let (own, after) = body.split_at(word(body).len());
                let more = word(if after.trim().is_empty() {
                    next.trim_start()
                } else {
                    &after[after.ceil_char_boundary(1)..]
                });
                // Text may run straight on from its end, or a space may have got into it.
                let code = own.get(..LENGTH).and_then(Code::read).or_else(|| Code::read(&format!("{own}{more}")));
                let taken = if code.is_some() { own.len().min(LENGTH) } else { own.len() };
                let code = if version > VERSION { Err(Fault::Newer) } else { code.ok_or(Fault::Damaged) };
                (rest.len() - body.len() + taken, Some(code))
            }
            // Its start was lost, but the checksum vouches for the rest.
            None => match starts_word.then(|| Code::read(word(rest))).flatten() {
                Some(code) => (LENGTH, Some(Ok(code))),
                None => (first.len_utf8(), None),
            },
        };
        found.extend(code.map(|code| (&rest[..length], code)));
        (rest, starts_word) = (&rest[length..], !first.is_ascii_alphanumeric());
    }
    found
}
