//! How long the reference step took on each device.

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Account, Chart, Table, Tone};
use goodhart_words::{number, thousands};

use crate::Device;
use crate::speed::step::{BATCH, Shape, Timing};

pub fn describe(shape: Shape) -> String {
    let [width, layers, tokens] = shape.sizes();
    format!("Width {width}, {layers} layers, {tokens} tokens")
}

/// Nothing if there are no timings.
pub fn account(shape: Shape, timings: &[Timing]) -> Option<Account> {
    let (best, rate) = (Timing::best(timings)?, |it: &Timing| 1e3 * shape.gigaflops() / it.median);
    let tokens = (BATCH * shape.sizes()[2]) as f64 * 1e3 / best.median;
    let other = timings.iter().find(|other| other.device != best.device);
    let other =
        other.map(|it| format!(" On {} it takes {:.1} times as long.", it.device.name(), it.median / best.median));
    let verdict = format!(
        "A training step takes {:.1} ms on {}, which is {} tokens a second, or {:.1} billion operations.{}",
        best.median,
        best.device.name(),
        thousands(tokens as u32),
        rate(&best),
        other.unwrap_or_default(),
    );
    let name = |it: &Timing| if it.device == Device::Cpu { "One CPU core" } else { "WebGPU" };
    let bar = |it: &Timing| Bar {
        badge: Badge::new(name(it), Tone::Series(it.device as usize)),
        from: it.quickest,
        to: it.slowest,
        dot: Some(it.median),
        note: format!("{:.1} ms", it.median),
    };
    let row = |it: &Timing| {
        [name(it).into()].into_iter().chain([it.median, it.quickest, it.slowest, rate(it)].map(number)).collect()
    };
    let axis = Axis::new("Milliseconds a step", 0.0, 1.1 * timings.iter().map(|it| it.slowest).fold(0.0, f64::max));
    let chart = Chart {
        title: "The time of a step".into(),
        summary:
            "Each dot is the median, and its line runs from the quickest step to the slowest. Further left is faster."
                .into(),
        table: Table::new(["Device", "Median (ms)", "Quickest", "Slowest", "GFLOP/s"])
            .with_rows(timings.iter().map(row)),
        picks: Vec::new(),
        plot: Plot::new(Bars { axis, bars: timings.iter().map(bar).collect() }),
    };
    Some(Account { verdict, charts: vec![chart], panels: Vec::new() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quicker_device_leads_the_sentence() {
        let timings =
            [(Device::Cpu, 20.0), (Device::WebGpu, 8.0)].map(|(device, time)| Timing::of(device, &[time]).unwrap());
        assert_eq!(
            account(Shape::Reference, &timings).unwrap().verdict,
            "A training step takes 8.0 ms on WebGPU, which is 128,000 tokens a second, or 81.8 billion operations. On the CPU \
             it takes 2.5 times as long."
        );
    }
}
