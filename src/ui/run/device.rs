//! Times WebGPU on this device, and takes it for a job only if that says the job gains.

use goodhart_experiments::speed::estimate::Speeds;
use goodhart_experiments::speed::step::{Shape, Timing, WARM_UP};
use goodhart_experiments::{Device, Settings};
use goodhart_protocol::Failure;
use goodhart_protocol::manifest::Module;
use goodhart_protocol::training::{Event, Request};
use goodhart_words::duration;

use super::{Pace, pace};
use crate::platform::adapter;
use crate::platform::worker::Worker;

/// A job that the CPU does in fewer seconds could hardly repay the download and the timing.
const WORTH_TIMING: f64 = 15.0;
/// WebGPU must promise at most this share of the CPU's time, since both are estimates.
const CLEAR_GAIN: f64 = 0.8;
const FEW_LAPS: u32 = 3;
/// Steps in a lap that times their dispatch alone.
const UNWAITED: u32 = 9;

/// Each lap's milliseconds and loss, the warm-up included.
pub type Laps = Vec<(f64, f32)>;

/// No `wanted` device is `auto`. Gives the one to try first, and why, unless it is the one that was wanted.
pub async fn choose(settings: &Settings, wanted: Option<Device>) -> (Device, Option<String>) {
    let (device, reason) = adapter::choose(wanted).await;
    if wanted.is_some() || device == Device::Cpu {
        return (device, reason.map(Into::into));
    }
    let on_cpu = pace::expected(settings, Device::Cpu).unwrap_or_else(|| Pace::of(Device::Cpu).seconds(settings));
    let mut speeds = pace::speeds();
    if speeds.webgpu == 0 && on_cpu >= WORTH_TIMING {
        let module = Module::for_training(Device::WebGpu, settings.mode.is_pretrained());
        match time_webgpu(module, (Shape::Reference, FEW_LAPS), &mut speeds, |_| {}).await {
            Ok(_) => _ = pace::keep(speeds),
            Err(_) => return (Device::Cpu, Some("WebGPU failed when it was timed".into())),
        }
    }
    let Some(on_webgpu) = speeds.seconds(settings, Device::WebGpu, 1) else {
        return (
            Device::Cpu,
            Some(format!("It needs about {}, too little to repay starting WebGPU", duration(on_cpu))),
        );
    };
    let device = if on_webgpu <= CLEAR_GAIN * on_cpu { Device::WebGpu } else { Device::Cpu };
    let [on_cpu, on_webgpu] = [on_cpu, on_webgpu].map(duration);
    (
        device,
        Some(format!("By this device’s timings, the job needs about {on_cpu} on the CPU and {on_webgpu} on WebGPU")),
    )
}

/// Times so many laps of one shape, and fills in WebGPU's `speeds`. `hear` is told the share that is done.
pub async fn time_webgpu(
    module: Module,
    (shape, count): (Shape, u32),
    speeds: &mut Speeds,
    hear: impl Fn(f32),
) -> Result<Laps, Failure> {
    let began = js_sys::Date::now();
    let mut worker = Worker::new(module).map_err(Failure::Worker)?;
    let own = laps(&mut worker, shape, [count, 1], &hear).await?;
    let start = js_sys::Date::now() - began - own.iter().skip(1).map(|lap| lap.0).sum::<f64>();
    let round_trip = microseconds(&laps(&mut worker, Shape::Least, [FEW_LAPS, 1], &|_| {}).await?);
    let unwaited = microseconds(&laps(&mut worker, Shape::Least, [FEW_LAPS, UNWAITED], &|_| {}).await?);
    (speeds.webgpu, speeds.round_trip, speeds.start) = (microseconds(&own), round_trip, (1e3 * start) as u32);
    speeds.dispatch = unwaited.saturating_sub(round_trip) / (UNWAITED - 1);
    Ok(own)
}

/// So many laps, of so many steps each.
pub async fn laps(
    worker: &mut Worker,
    shape: Shape,
    [laps, steps]: [u32; 2],
    hear: &dyn Fn(f32),
) -> Result<Laps, Failure> {
    let note = |event| {
        if let Event::Progress(done) = event {
            hear(done);
        }
    };
    match worker.call(Request::Time { shape, laps, steps }, note).await.map_err(Failure::Worker)? {
        Event::Timed(laps) => Ok(laps),
        Event::Failed(failure) => Err(failure),
        _ => Ok(Vec::new()),
    }
}

pub fn timing(device: Device, laps: &Laps) -> Option<Timing> {
    Timing::of(device, &Vec::from_iter(laps.iter().skip(WARM_UP as usize).map(|lap| lap.0)))
}

/// The median lap.
pub fn microseconds(laps: &Laps) -> u32 {
    timing(Device::Cpu, laps).map_or(0, |timing| (1e3 * timing.median) as u32)
}
