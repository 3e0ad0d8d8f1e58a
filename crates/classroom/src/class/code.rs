//! A result in thirty characters: `GH1-`, 110 bits in Crockford's base 32, and a checksum of 20.

use std::fmt;

pub(super) const PREFIX: &str = "GH";
pub(super) const VERSION: u32 = 1;
/// The characters after the dash.
pub(super) const LENGTH: usize = BODY + CHECKSUM;
const BODY: usize = 22;
const CHECKSUM: usize = 4;
/// It has no I, L, O or U, so a code can be read aloud.
const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// The bits of the experiment, the edition, the seed and the four figures.
const WIDTHS: [u32; 7] = [16, 10, 20, 16, 16, 16, 16];
pub const MOST_SEED: u32 = (1 << 20) - 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Code {
    pub(super) experiment: u16,
    pub(super) edition: u16,
    pub seed: u32,
    /// [`super::Reading`] says what they mean.
    pub figures: [u16; 4],
}

impl Code {
    /// Only the low bits of the two hashes are kept.
    pub(super) const fn new(experiment: u32, edition: u32, seed: u32, figures: [u16; 4]) -> Self {
        Self { experiment: experiment as u16, edition: (edition % (1 << WIDTHS[1])) as u16, seed, figures }
    }

    /// Reads the characters after the dash, in either case. Nothing if they fail the check.
    pub(super) fn read(text: &str) -> Option<Self> {
        let digit = |c: u8| {
            let c = match c.to_ascii_uppercase() {
                b'O' => b'0',
                b'I' | b'L' => b'1',
                c => c,
            };
            DIGITS.iter().position(|&it| it == c)
        };
        let number = |digits: &[u8]| digits.iter().try_fold(0, |number, &c| Some(number << 5 | digit(c)? as u128));
        let (body, sum) = (text.len() == LENGTH).then(|| text.as_bytes().split_at(BODY))?;
        let mut body = number(body).filter(|&body| number(sum) == Some(checksum(body)))?;
        let mut fields = [0; WIDTHS.len()];
        for (field, width) in fields.iter_mut().zip(WIDTHS).rev() {
            (*field, body) = ((body % (1 << width)) as u32, body >> width);
        }
        let [experiment, edition, seed, figures @ ..] = fields;
        Some(Self::new(experiment, edition, seed, figures.map(|figure| figure as u16)))
    }
}

fn checksum(body: u128) -> u128 {
    u128::from(crc32fast::hash(&body.to_be_bytes())) % (1 << (5 * CHECKSUM))
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields =
            [self.experiment.into(), self.edition.into(), self.seed].into_iter().chain(self.figures.map(u32::from));
        let body =
            fields.zip(WIDTHS).fold(0, |body, (field, width)| (body << width) | (u128::from(field) % (1 << width)));
        let digits = |number: u128, count: usize| {
            (0..count).rev().map(move |place| char::from(DIGITS[(number >> (5 * place)) as usize % 32]))
        };
        write!(f, "{PREFIX}{VERSION}-{}", String::from_iter(digits(body, BODY).chain(digits(checksum(body), CHECKSUM))))
    }
}
