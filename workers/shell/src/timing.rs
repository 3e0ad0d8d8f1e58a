//! Times the reference step.

use goodhart_lab::Backend;
use goodhart_lab::reference::Reference;
use goodhart_protocol::bench::{Shape, WARM_UP};
use goodhart_protocol::{Event, Failure};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::report;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// A step includes drawing its batch, and reading its loss back.
pub async fn time(shape: Shape, steps: u32, backend: &Backend) -> Result<(), Failure> {
    let mut reference = Reference::new(shape, backend);
    for left in (0..WARM_UP + steps).rev() {
        let start = now();
        let loss = reference.step().await?;
        report(Event::Stepped { milliseconds: now() - start, loss, left }).await;
    }
    Ok(())
}
