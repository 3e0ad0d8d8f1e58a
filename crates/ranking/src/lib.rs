//! Leaderboards and the ranks of the models on them. Pure maths.

mod board;
mod column;

pub use board::{Board, BoardError, Model, Task};
pub use column::{Column, Entry};
