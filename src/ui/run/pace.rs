//! What this device can do: how many models it trains at once, and how its speed compares with the reference machine's.

use std::cell::Cell;
use std::hint::black_box;

use goodhart_experiments::speed::estimate::Speeds;
use goodhart_experiments::{Device, Settings, cost};
use leptos::prelude::window;

use crate::platform::storage::Local;

/// Holds what was measured, by `#/bench` or before a long job.
const STORED: Local = Local("goodhart.speeds.v1");
const MOST_WORKERS: usize = 8;
/// What [`speed_test`] takes on the reference machine.
const REFERENCE_MILLISECONDS: f64 = 2.0;
const TRIES: u32 = 8;
/// A shorter run is mostly start-up, and says little of the pace.
const TELLING_SECONDS: f64 = 2.0;

thread_local! {
    /// Each device's slowness, as its last whole run showed it.
    static MEASURED: [Cell<Option<f64>>; 2] = const { [Cell::new(None), Cell::new(None)] };
    /// The best time in the speed test.
    static BEST: Cell<f64> = const { Cell::new(f64::MAX) };
}

/// A graphics card is shared, so it has one. With more than two cores, one is left for the page.
pub fn workers(settings: &Settings, device: Device) -> usize {
    let cores = window().navigator().hardware_concurrency() as usize;
    let room = (2.0 * cost::MOST_MEGABYTES / cost::megabytes(settings)) as usize;
    if device == Device::Cpu { (cores - usize::from(cores > 2)).min(room).clamp(1, MOST_WORKERS) } else { 1 }
}

pub fn speeds() -> Speeds {
    Speeds::read(&STORED.get().unwrap_or_default())
}

/// Whether the browser would store them.
pub fn keep(speeds: Speeds) -> bool {
    STORED.set(&speeds.write())
}

/// A job's seconds on a device that has been timed.
pub fn expected(settings: &Settings, device: Device) -> Option<f64> {
    speeds().seconds(settings, device, workers(settings, device))
}

/// Learns from a whole run.
pub fn learn(settings: &Settings, device: Device, seconds: f64) {
    if seconds >= TELLING_SECONDS {
        let expected = cost::wall_seconds(settings, workers(settings, device));
        MEASURED.with(|measured| measured[device as usize].set(Some(seconds / expected)));
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pace {
    pub device: Device,
    /// Its time for a second's work on the reference machine.
    pub slowness: f64,
}

impl Pace {
    /// That of the `wanted` device if a run has shown it, or else the CPU's.
    pub fn of(wanted: Device) -> Self {
        let measured = |device: Device| Some(Self { device, slowness: MEASURED.with(|it| it[device as usize].get())? });
        measured(wanted)
            .or(measured(Device::Cpu))
            .unwrap_or_else(|| Self { device: Device::Cpu, slowness: speeds().slowness().unwrap_or_else(speed_test) })
    }

    pub fn seconds(self, settings: &Settings) -> f64 {
        self.slowness * cost::wall_seconds(settings, workers(settings, self.device))
    }
}

/// The CPU's pace by its best time so far for a fixed sum. Later calls try again, since the first competes with the
/// loading of the page.
fn speed_test() -> f64 {
    let now = || window().performance().map_or(0.0, |clock| clock.now());
    for _ in 0..TRIES {
        let start = now();
        black_box(fixed_sum());
        // Some browsers' clocks tick only once in a millisecond.
        BEST.set(BEST.get().min((now() - start).max(1.0)));
    }
    BEST.get() / REFERENCE_MILLISECONDS
}

/// A browser swaps in its optimised code only between calls of a function.
#[inline(never)]
fn fixed_sum() -> f32 {
    (0..black_box(1_000_000)).fold(1.0, |sum, _| sum * 0.999 + 0.5)
}
