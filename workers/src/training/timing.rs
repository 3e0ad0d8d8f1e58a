//! Times the reference step.

use goodhart_experiments::speed::step::{Shape, WARM_UP};
use goodhart_models::Backend;
use goodhart_models::reference::Reference;
use goodhart_protocol::Failure;
use goodhart_protocol::training::Event;
use wasm_bindgen::prelude::wasm_bindgen;

use super::report;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// A lap includes drawing its batches, and reading the last loss back.
pub async fn time(shape: Shape, laps: u32, steps: u32, backend: &Backend) -> Result<(), Failure> {
    let mut reference = Reference::new(shape, backend);
    for left in (0..WARM_UP + laps).rev() {
        let start = now();
        let loss = reference.steps(steps).await?;
        report(Event::Stepped { milliseconds: now() - start, loss, left }).await;
    }
    Ok(())
}
