//! The worker that audits boards.
#![cfg(target_arch = "wasm32")]

use goodhart_protocol::rank::{Question, Request};
use goodhart_ranking::harmony::Side;
use goodhart_ranking::noise::{self, Mixer};
use goodhart_ranking::{Audit, crown};
use goodhart_worker_port::{listen, progress, send};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    listen(|(scores, question): Request| match question {
        Question::Audit(rule) => send(&Audit::new(&scores, rule, &mut progress), true),
        Question::WorstNoise { cap } => send(&Mixer::new(&scores).and_then(|it| noise::worst(&it, Some(cap))), true),
        Question::Crown { model } => send(&crown::crown(&scores, model), true),
        Question::Harmony => send(&Side::new(&scores), true),
    });
}
