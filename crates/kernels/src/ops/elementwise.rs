//! Arithmetic outside the graph. burn's own would bring in code for every element type.

use std::ops::Range;

use crate::lanes::{self, update};
use crate::launch::{Shader, launch, values};
use crate::{Matrix, zeros};

/// Adds `weight` times `x` to some `places` among the numbers of `onto`, as many times as it fits.
pub(crate) fn add_at(onto: Matrix, places: Range<usize>, weight: f32, x: &Matrix) -> Matrix {
    let length = x.shape().num_elements();
    let shader = Shader {
        code: "fn add_at(thread: u32) { onto[it.at + thread] += it.weight * x[thread % it.length]; }",
        runs: &[("add_at", places.len())],
        tensors: &["x", "onto"],
        values: values![at = places.start, length, weight],
        ..Shader::default()
    };
    let [sum] = launch(&shader, [x], [onto], |[x], [onto]| {
        onto[places.clone()].chunks_exact_mut(length).for_each(|part| lanes::add(part, weight, x));
    });
    sum
}

/// `x` is as large as `onto`, or is added to each of its rows.
pub fn add(onto: Matrix, x: &Matrix) -> Matrix {
    let all = 0..onto.shape().num_elements();
    add_at(onto, all, 1.0, x)
}

pub fn multiply(x: Matrix, by: &Matrix) -> Matrix {
    let shader = Shader {
        code: "fn multiply(thread: u32) { x[thread] *= by[thread]; }",
        runs: &[("multiply", by.shape().num_elements())],
        tensors: &["by", "x"],
        ..Shader::default()
    };
    let [product] = launch(&shader, [by], [x], |reads, writes| update(reads, writes, |[by], [x]| [by * x]));
    product
}

/// All their numbers in one row, so that one read fetches them. There is at least one.
pub fn join(pieces: &[Matrix]) -> Matrix {
    let length = |piece: &Matrix| piece.shape().num_elements();
    let start = (zeros([1, pieces.iter().map(length).sum()], &pieces[0]), 0);
    pieces
        .iter()
        .fold(start, |(all, at), piece| (add_at(all, at..at + length(piece), 1.0, piece), at + length(piece)))
        .0
}
