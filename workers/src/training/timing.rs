//! Times the reference step.

use goodhart_experiments::speed::step::{Shape, WARM_UP};
use goodhart_models::Backend;
use goodhart_models::reference::Reference;
use goodhart_protocol::Failure;
use goodhart_protocol::training::Event;
use wasm_bindgen::prelude::wasm_bindgen;

use super::report;

/// On one core, drawing the progress of every step would add a quarter to its time.
const QUIET_MILLISECONDS: f64 = 700.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// A lap includes drawing its batches, and reading the last loss back.
pub async fn time(shape: Shape, laps: u32, steps: u32, backend: &Backend) -> Result<(), Failure> {
    let mut reference = Reference::new(shape, backend);
    let (mut timed, mut told, all) = (Vec::new(), now(), WARM_UP + laps);
    for lap in 0..all {
        let start = now();
        let loss = reference.steps(steps).await?;
        timed.push((now() - start, loss));
        if now() - told > QUIET_MILLISECONDS {
            report(Event::Progress(lap as f32 / all as f32)).await;
            told = now();
        }
    }
    report(Event::Timed(timed)).await;
    Ok(())
}
