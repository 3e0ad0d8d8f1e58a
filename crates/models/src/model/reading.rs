//! A batch on its way through our decoder. Its sequences lie end to end, so none is padded.

use std::ops::Range;

use burn::tensor::Device;
use goodhart_kernels::{Attention, Span, Sums, Term};

use super::block::{Memory, View, ranges};
use crate::tokenizer::Token;

pub struct Reading {
    rows: Vec<Row>,
    /// Whether keys are kept for later tokens.
    caches: bool,
    pub(super) memories: Vec<Memory>,
}

#[derive(Clone)]
struct Row {
    /// The tokens to read next, and how many were read before them.
    fresh: Vec<Token>,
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
        let row = |(fresh, (keys, encoded)): (&Vec<_>, _)| Row {
            fresh: fresh.clone(),
            past: 0,
            keys,
            encoded: has_encoder.then_some(encoded),
        };
        Self { rows: fresh.iter().zip(places).map(row).collect(), caches: room.is_some(), memories: Vec::new() }
    }

    /// How many keys a cache must hold.
    pub(super) fn keys(&self) -> usize {
        self.rows.last().map_or(0, |row| row.keys.end)
    }

    /// Each row's new tokens, with the position of the first.
    pub(super) fn fresh(&self) -> impl Iterator<Item = (usize, &[Token])> {
        self.rows.iter().map(|row| (row.past, &row.fresh[..]))
    }

    /// For a block that computes each row's last `wanted` tokens, or else all that are new.
    pub(super) fn view(&self, wanted: Option<&[usize]>, heads: usize, device: &Device) -> View {
        let lengths: Vec<_> = self.rows.iter().map(|row| row.fresh.len()).collect();
        let wanted = wanted.unwrap_or(&lengths);
        let spans = |keys: fn(&Row) -> Option<Range<usize>>| -> Option<Vec<_>> {
            let span = |(row, queries)| Some(Span { queries, keys: keys(row)? });
            self.rows.iter().zip(ranges(wanted.iter().copied())).map(span).collect()
        };
        let own = spans(|row| Some(row.keys.start..row.keys.start + row.past + row.fresh.len())).unwrap_or_default();
        let picked = ranges(lengths.iter().copied()).zip(wanted).flat_map(|(all, wanted)| all.end - wanted..all.end);
        let slots = self.rows.iter().flat_map(|row| row.keys.clone().skip(row.past).take(row.fresh.len()));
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

    /// Adds a token to some rows, given as `(row, token)`. Rows that are not named are dropped.
    pub(super) fn go_on(&mut self, next: &[(usize, Token)]) {
        let after = |row: &Row, token| Row { fresh: vec![token], past: row.past + row.fresh.len(), ..row.clone() };
        self.rows = next.iter().map(|&(row, token)| after(&self.rows[row], token)).collect();
    }
}
