//! All that each page owns. A page never imports another: what two of them share is in `ui`.

pub mod about;
pub mod arena;
pub mod bench;
pub mod class;
pub mod data;
pub mod doors;
pub mod embed;
pub mod experiment;
pub mod game;
pub mod gap;
pub mod ladder;
pub mod lesson;
pub mod lessons;
pub mod missing;
pub mod predict;
pub mod rank;
pub mod story;
pub mod test;
pub mod tune;
