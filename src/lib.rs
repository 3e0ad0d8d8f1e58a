//! The Goodhart site. Data flows one way: link → settings → worker → progress and result → view.
//!
//! It is linked twice: `main.rs` is the first view, and `bin/pages.rs` every other page.

pub mod app;

mod pages;
mod platform;
mod routes;
mod ui;
