//! The worker that checks a benchmark, and looks for it in training text.
#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;

use goodhart_quiz::overlap::Search;
use goodhart_quiz::{Request, check};
use goodhart_worker_port::{listen, send};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    let search = RefCell::new(Search::new(&[], 1));
    listen(move |request| {
        let found = match request {
            Request::Check(items) => return send(&check::Checks::new(&items), true),
            Request::Begin { items, length } => {
                search.replace(Search::new(&items, length));
                None
            }
            Request::Read { bytes, file, last } => {
                search.borrow_mut().read(&bytes, &file, last);
                None
            }
            Request::Finish => Some(search.borrow().findings()),
        };
        send(&found, true);
    });
}
