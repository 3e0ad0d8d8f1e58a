//! What this device can do: how many models it trains at once, and how its speed compares with the reference machine's.

use std::cell::Cell;
use std::hint::black_box;

use goodhart_protocol::{CheatSettings, Device};
use goodhart_study::cost;
use leptos::prelude::window;

const MOST_WORKERS: usize = 8;
/// What [`speed_test`] takes on the reference machine.
const REFERENCE_MILLISECONDS: f64 = 2.0;
/// A shorter run is mostly start-up, and says little of the pace.
const TELLING_SECONDS: f64 = 3.0;

thread_local! {
    /// For each device, its time for a second's work on the reference machine, as the last whole run showed it.
    static MEASURED: [Cell<Option<f64>>; 2] = const { [Cell::new(None), Cell::new(None)] };
    static TESTED: f64 = speed_test() / REFERENCE_MILLISECONDS;
}

/// A graphics card is shared, so it has one. With more than two cores, one is left for the page.
pub fn workers(settings: &CheatSettings, device: Device) -> usize {
    let cores = window().navigator().hardware_concurrency() as usize;
    let room = (2.0 * cost::MOST_MEGABYTES / cost::megabytes(settings)) as usize;
    if device == Device::Cpu { (cores - usize::from(cores > 2)).min(room).clamp(1, MOST_WORKERS) } else { 1 }
}

/// Learns from a whole run.
pub fn learn(settings: &CheatSettings, device: Device, seconds: f64) {
    if seconds >= TELLING_SECONDS {
        let expected = cost::wall_seconds(settings, workers(settings, device));
        MEASURED.with(|measured| measured[device as usize].set(Some(seconds / expected)));
    }
}

/// The time that a run would take, and on which device: on the `wanted` one if its pace is known, else on the CPU.
pub fn estimate(settings: &CheatSettings, wanted: Device) -> (f64, Device) {
    let measured = |device: Device| Some((MEASURED.with(|measured| measured[device as usize].get())?, device));
    let (pace, device) =
        measured(wanted).or(measured(Device::Cpu)).unwrap_or_else(|| (TESTED.with(|it| *it), Device::Cpu));
    (pace * cost::wall_seconds(settings, workers(settings, device)), device)
}

/// The best of a few tries at a fixed sum, in milliseconds. Some browsers' clocks tick only once in a millisecond.
fn speed_test() -> f64 {
    let now = || window().performance().map_or(0.0, |clock| clock.now());
    let attempt = |_| {
        let start = now();
        black_box((0..black_box(1_000_000)).fold(1.0_f32, |sum, _| sum * 0.999 + 0.5));
        now() - start
    };
    (0..5).map(attempt).fold(f64::MAX, f64::min).max(0.5)
}
