//! Multi-head attention (Vaswani et al., 2017) within each of a batch's sequences.
//!
//! The shares of attention are never kept: the backward pass works them out again, so memory grows only with length.

use std::ops::Range;
use std::sync::Arc;

use burn::tensor::activation::softmax;
use burn::tensor::{Device, TensorData};

use crate::Matrix;
use crate::graph::{attach, bare, is_cpu};
use crate::lanes::{self, all, sum, update};
use crate::launch::{Shader, Table, blank, launch, values};
use crate::product::{Layout, Multiplier};

/// The most queries that the CPU scores at once.
const BLOCK: usize = 64;

/// One sequence: the rows that ask, and the rows that they may look at. Neither is empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    pub queries: Range<usize>,
    pub keys: Range<usize>,
}

#[derive(Debug, Clone)]
pub struct Attention {
    spans: Arc<[Span]>,
    heads: usize,
    /// The queries are those of a span's last keys, and none sees past its own.
    is_causal: bool,
    table: Table,
}

/// Some of one span's queries, with one head.
struct Patch {
    queries: usize,
    /// How many keys the last query sees.
    keys: usize,
    /// Where its queries, its keys and its values are.
    layouts: [Layout; 3],
}

impl Attention {
    /// The spans are in order, and each query is in one. So is each key, if there is to be a gradient.
    pub fn new(spans: Vec<Span>, heads: usize, is_causal: bool, device: &Device) -> Self {
        let bounds = |it: &Span| [it.queries.start, it.queries.end, it.keys.start, it.keys.end].map(|it| it as u32);
        let table = Table::new(device, || spans.iter().flat_map(bounds).collect());
        Self { spans: spans.into(), heads, is_causal, table }
    }

    /// What [`Self::forward`] computes.
    pub fn plain(&self, queries: &Matrix, memory: &Matrix) -> Matrix {
        let ([rows, width], [keys, both]) = (queries.dims(), memory.dims());
        let mut mask = vec![-1e9_f32; rows * keys];
        for (span, row) in self.spans.iter().flat_map(|span| span.queries.clone().map(move |row| (span, row))) {
            mask[row * keys..][span.keys.start..span.keys.end - self.hidden(span.queries.end - row)].fill(0.0);
        }
        let (mask, head) =
            (Matrix::from_data(TensorData::new(mask, [rows, keys]), &queries.device()), width / self.heads);
        let one = |number: usize| {
            let shared = |first: usize| memory.clone().narrow(1, first + number / (2 * width / both) * head, head);
            let scores = queries.clone().narrow(1, number * head, head).matmul(shared(0).transpose());
            softmax(scores / (head as f32).sqrt() + mask.clone(), 1).matmul(shared(both / 2))
        };
        Matrix::cat((0..self.heads).map(one).collect(), 1)
    }

    /// `queries` is `[rows, width]`, as is the result. Each row of `memory` is a key and then a value. If those are
    /// narrower, neighbouring heads share them (Ainslie et al., 2023).
    pub fn forward(&self, queries: &Matrix, memory: &Matrix) -> Matrix {
        let ([rows, width], inputs, this) = (queries.dims(), [queries, memory].map(bare), self.clone());
        let (head, key_width) = (width / self.heads, memory.dims()[1] / 2);
        let shader = Shader {
            code: concat!(include_str!("../shaders/spans.wgsl"), include_str!("../shaders/attention.wgsl")),
            runs: &[("attention", rows.div_ceil(4) * self.heads)],
            tensors: &["queries", "memory", "out", "notes"],
            table: Some(&self.table),
            values: values![rows, width, key_width, spans = self.spans.len(), is_causal = self.is_causal],
            fixed: head,
            in_fours: head.is_multiple_of(4),
            ..Shader::default()
        };
        // Only a shader takes notes.
        let notes = if is_cpu(&queries.device()) { [1, 1] } else { [rows, 4 * self.heads] };
        let outputs = [[rows, width], notes].map(|shape| blank(shape, &inputs[0]));
        let [out, notes] = launch(&shader, inputs.each_ref(), outputs, |reads, [out, _]| {
            self.each_patch([width, key_width], reads, |multiplier, Patch { queries, keys, layouts }, shares| {
                let (shape, shares) = ([queries, keys, head], (shares, Layout::rows(0, keys)));
                multiplier.add(shape, shares, (reads[1], layouts[2]), (out, layouts[0]));
            });
        });
        attach([queries, memory], out.clone(), move |slope, ledger| {
            let [of_queries, of_memory] = this.backward([&inputs[0], &inputs[1], &slope, &out], notes);
            ledger.give(0, of_queries);
            ledger.give(1, of_memory);
        })
    }

    fn backward(&self, reads @ [queries, memory, ..]: [&Matrix; 4], notes: Matrix) -> [Matrix; 2] {
        let ([rows, width], keys, key_width) = (queries.dims(), memory.dims()[0], memory.dims()[1] / 2);
        let head = width / self.heads;
        let shader = Shader {
            code: concat!(include_str!("../shaders/spans.wgsl"), include_str!("../shaders/attention_slope.wgsl")),
            runs: &[
                ("slope_of_query", rows.div_ceil(4) * self.heads),
                ("slope_of_memory", keys.div_ceil(4) * key_width / head),
            ],
            tensors: &["queries", "memory", "slope", "out", "of_queries", "of_memory", "notes"],
            table: Some(&self.table),
            values: values![rows, keys, width, key_width, spans = self.spans.len(), is_causal = self.is_causal],
            fixed: head,
            in_fours: head.is_multiple_of(4),
            ..Shader::default()
        };
        let outputs = [blank(queries.dims(), queries), blank(memory.dims(), queries), notes];
        let [of_queries, of_memory, _] = launch(&shader, reads, outputs, |reads, writes| {
            let ([asked, memory, slope, _], [of_queries, of_memory, _]) = (reads, writes);
            let (mut of_scores, scale) = (Vec::new(), 1.0 / (head as f32).sqrt());
            self.each_patch(
                [width, key_width],
                [asked, memory],
                |multiplier, Patch { queries, keys, layouts }, shares| {
                    let ([query, key, value], square) = (layouts, Layout::rows(0, keys));
                    of_scores.clear();
                    of_scores.resize(queries * keys, 0.0);
                    let values = (memory, value.transposed());
                    multiplier.add([queries, head, keys], (slope, query), values, (&mut of_scores, square));
                    for (slopes, shares) in of_scores.chunks_exact_mut(keys).zip(shares.chunks_exact(keys)) {
                        let mean = sum([slopes, shares], |[slope, share]| slope * share);
                        update([shares], [slopes], |[share], [slope]| [share * (slope - all(mean)) * all(scale)]);
                    }
                    let (by_key, turned) = ([keys, queries, head], square.transposed());
                    multiplier.add([queries, keys, head], (&of_scores, square), (memory, key), (of_queries, query));
                    multiplier.add(by_key, (&of_scores, turned), (asked, query), (of_memory, key));
                    multiplier.add(by_key, (shares, turned), (slope, query), (of_memory, value));
                },
            );
        });
        [of_queries, of_memory]
    }

    /// How many of its span's keys are hidden from a query, given how many queries there are from it on.
    const fn hidden(&self, left: usize) -> usize {
        if self.is_causal { left - 1 } else { 0 }
    }

    /// Works out each patch's shares of attention, `[queries, keys]`, and hands them to `visit`.
    fn each_patch(
        &self,
        [width, key_width]: [usize; 2],
        [asked, memory]: [&[f32]; 2],
        mut visit: impl FnMut(&mut Multiplier, Patch, &[f32]),
    ) {
        let (head, mut multiplier, mut shares) = (width / self.heads, Multiplier::default(), Vec::new());
        for span in self.spans.iter() {
            for (first, column) in span
                .queries
                .clone()
                .step_by(BLOCK)
                .flat_map(|first| (0..width).step_by(head).map(move |it| (first, it)))
            {
                let queries = BLOCK.min(span.queries.end - first);
                let seen = |place: usize| span.keys.len() - self.hidden(span.queries.end - first - place);
                let (keys, query) = (seen(queries - 1), Layout::rows(first * width + column, width));
                let shared = column / head / (width / key_width) * head;
                let [key, value] =
                    [0, key_width].map(|it| Layout::rows(span.keys.start * 2 * key_width + it + shared, 2 * key_width));
                shares.clear();
                shares.resize(queries * keys, 0.0);
                let square = (&mut shares[..], Layout::rows(0, keys));
                multiplier.add([queries, head, keys], (asked, query), (memory, key.transposed()), square);
                for (place, scores) in shares.chunks_exact_mut(keys).enumerate() {
                    let (visible, hidden) = scores.split_at_mut(seen(place));
                    lanes::softmax(visible, 1.0 / (head as f32).sqrt());
                    hidden.fill(0.0);
                }
                visit(&mut multiplier, Patch { queries, keys, layouts: [query, key, value] }, &shares);
            }
        }
    }
}
