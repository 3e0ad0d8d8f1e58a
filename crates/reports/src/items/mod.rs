//! Per-item results in words and pictures, for the pages `#/gap` and `#/predict`.

pub mod gap;
pub mod predict;
