//! What the workers share. Each is a program in `src/bin`.

pub mod port;
pub mod training;
