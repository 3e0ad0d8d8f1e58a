//! The operations. A shader's function has a name that no other shares, since that is how compiled ones are found.

pub mod activation;
pub mod adamw;
pub mod attention;
pub mod elementwise;
pub mod frozen;
pub mod likelihood;
pub mod linear;
pub mod norm;
pub mod rotary;
pub mod sums;

use crate::Matrix;

/// For the plain versions: the matrix of this `shape` that starts `at` a place among the weights.
fn part(weights: &Matrix, at: usize, shape: [usize; 2]) -> Matrix {
    weights.clone().narrow(1, at, shape[0] * shape[1]).reshape(shape)
}
