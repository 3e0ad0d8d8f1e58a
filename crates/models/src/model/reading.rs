//! A batch on its way through a decoder. Its sequences lie end to end, so none is padded.

use std::ops::Range;

use burn::tensor::Device;
use goodhart_kernels::{Attention, Matrix, Span, Sums, Term};

use super::block::{Memory, View, ranges};
use crate::tokenizer::Token;

pub struct Reading {
    rows: Vec<Row>,
    pub(super) fresh: Fresh,
    /// Whether keys are kept for later tokens.
    caches: bool,
    pub(super) memories: Vec<Memory>,
}

/// The tokens to read next, a row after another.
pub(super) enum Fresh {
    Known(Vec<Token>),
    /// The model chose them, and they are still on the device: `[rows, 1]`.
    Chosen(Box<Matrix>),
}

#[derive(Clone)]
struct Row {
    /// How many tokens there are to read, and how many were read before them.
    fresh: usize,
    past: usize,
    /// Its place among the keys, with any room for more.
    keys: Range<usize>,
    /// Its place among an encoder's states.
    encoded: Option<Range<usize>>,
}

impl Reading {
    /// Each row is a prompt and part of an answer. With `room`, it can take so many more tokens.
    pub(super) fn new(rows: &[(&[Token], &[Token])], has_encoder: bool, room: Option<usize>) -> Self {
        let skipped = |prompt: &[Token]| if has_encoder { prompt.len() - 1 } else { 0 };
        let fresh: Vec<_> =
            rows.iter().map(|&(prompt, answer)| [&prompt[skipped(prompt)..], answer].concat()).collect();
        let keys = ranges(fresh.iter().map(|fresh| fresh.len() + room.unwrap_or(0)));
        let places = keys.zip(ranges(rows.iter().map(|row| row.0.len())));
        let row = |(fresh, (keys, encoded)): (&Vec<Token>, _)| Row {
            fresh: fresh.len(),
            past: 0,
            keys,
            encoded: has_encoder.then_some(encoded),
        };
        Self {
            rows: fresh.iter().zip(places).map(row).collect(),
            fresh: Fresh::Known(fresh.concat()),
            caches: room.is_some(),
            memories: Vec::new(),
        }
    }

    /// How many keys a cache must hold.
    pub(super) fn keys(&self) -> usize {
        self.rows.last().map_or(0, |row| row.keys.end)
    }

    /// How many tokens there are to read.
    pub(crate) fn tokens(&self) -> usize {
        self.rows.iter().map(|row| row.fresh).sum()
    }

    /// Those of each row's last `wanted` tokens, or else of all that are new.
    pub(super) fn positions(&self, wanted: Option<&[usize]>) -> Vec<usize> {
        let of = |(place, row): (usize, &Row)| {
            row.past + wanted.map_or(0, |wanted| row.fresh - wanted[place])..row.past + row.fresh
        };
        self.rows.iter().enumerate().flat_map(of).collect()
    }

    /// For a block that computes each row's last `wanted` tokens, or else all that are new.
    pub(super) fn view(&self, wanted: Option<&[usize]>, heads: usize, device: &Device) -> View {
        let lengths: Vec<_> = self.rows.iter().map(|row| row.fresh).collect();
        let wanted = wanted.unwrap_or(&lengths);
        let spans = |keys: fn(&Row) -> Option<Range<usize>>| -> Option<Vec<_>> {
            let span = |(row, queries)| Some(Span { queries, keys: keys(row)? });
            self.rows.iter().zip(ranges(wanted.iter().copied())).map(span).collect()
        };
        let own = spans(|row| Some(row.keys.start..row.keys.start + row.past + row.fresh)).unwrap_or_default();
        let picked = ranges(lengths.iter().copied()).zip(wanted).flat_map(|(all, wanted)| all.end - wanted..all.end);
        let slots = self.rows.iter().flat_map(|row| row.keys.clone().skip(row.past).take(row.fresh));
        View {
            pick: (wanted != lengths)
                .then(|| Sums::new((0..).zip(picked).map(|(to, from)| Term::whole(to, from)).collect(), device)),
            own: Attention::new(own, heads, true, device),
            cross: spans(|row| row.encoded.clone()).map(|spans| Attention::new(spans, heads, false, device)),
            slots: self
                .caches
                .then(|| Sums::new(slots.zip(0..).map(|(to, from)| Term::whole(to, from)).collect(), device)),
        }
    }

    /// Adds its token to each of the rows that are `kept`, and drops the others. `tokens` is `[rows, 1]`.
    pub fn go_on(&mut self, kept: &[usize], tokens: Matrix) {
        let pick = || Sums::new((0..).zip(kept).map(|(to, &from)| Term::whole(to, from)).collect(), &tokens.device());
        self.fresh =
            Fresh::Chosen(if kept.len() < self.rows.len() { pick().forward(&tokens, 0, 1) } else { tokens }.into());
        let after = |row: &Row| Row { fresh: 1, past: row.past + row.fresh, ..row.clone() };
        self.rows = kept.iter().map(|&row| after(&self.rows[row])).collect();
    }
}
