//! What was measured on this device, and the time that it implies for a job.

use crate::{Device, ENGINE_VERSION, Mode, Settings, cost};

/// The reference step on the machine to which [`cost`] is scaled, in microseconds.
const REFERENCE: f64 = 36_000.0;
/// For timings that were kept before the start was timed.
const USUAL_START: u32 = 3_000_000;

/// In microseconds, or 0 if it has not been timed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Speeds {
    /// The reference step, with its loss read back.
    pub cpu: u32,
    pub webgpu: u32,
    /// The same on WebGPU with next to no arithmetic.
    pub round_trip: u32,
    /// Such a step that nothing waits for.
    pub dispatch: u32,
    /// Downloading WebGPU's worker, compiling its shaders and checking them.
    pub start: u32,
}

impl Speeds {
    /// Anything damaged, or timed before operations were fused, counts as not timed.
    pub fn read(text: &str) -> Self {
        match text.split(' ').map(|number| number.parse().unwrap_or(0)).collect::<Vec<_>>()[..] {
            [2..=ENGINE_VERSION, cpu, webgpu, round_trip] => {
                Self { cpu, webgpu, round_trip, dispatch: round_trip, start: USUAL_START }
            }
            [2..=ENGINE_VERSION, cpu, webgpu, round_trip, dispatch, start] => {
                Self { cpu, webgpu, round_trip, dispatch, start }
            }
            _ => Self::default(),
        }
    }

    pub fn write(self) -> String {
        let Self { cpu, webgpu, round_trip, dispatch, start } = self;
        format!("{ENGINE_VERSION} {cpu} {webgpu} {round_trip} {dispatch} {start}")
    }

    /// The CPU's time for a second's work on the reference machine.
    pub fn slowness(self) -> Option<f64> {
        (self.cpu > 0).then(|| f64::from(self.cpu) / REFERENCE)
    }

    /// Nothing for a device that was not timed.
    pub fn seconds(self, settings: &Settings, device: Device, workers: usize) -> Option<f64> {
        // The family's tuning has no plans: it is 1,400 steps in about a second.
        let (arithmetic, [steps, waits]) = match settings.mode {
            Mode::Tune => (1.0, [300.0, 10.0]),
            _ => {
                let traffic = settings.plans().into_iter().map(|plan| cost::traffic(&plan));
                (cost::wall_seconds(settings, workers), traffic.fold([0.0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]))
            }
        };
        let [busy, round_trip, dispatch, start] =
            [self.webgpu.saturating_sub(self.round_trip), self.round_trip, self.dispatch, self.start].map(f64::from);
        match device {
            Device::Cpu => Some(arithmetic * self.slowness()?),
            Device::WebGpu => (self.webgpu > 0)
                .then(|| arithmetic * busy / REFERENCE + (start + steps * dispatch + waits * round_trip) / 1e6),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::{EPOCHS, MODEL, SIZE};

    #[test]
    fn a_quick_card_wins_only_a_job_that_repays_its_start_and_its_read_backs() {
        let quick = Speeds { cpu: 20_000, webgpu: 3_000, round_trip: 2_000, dispatch: 500, start: 0 };
        let small = Mode::Single.defaults();
        let jobs = [
            small.clone(),
            small.with(MODEL, "encoder-decoder").with(SIZE, "medium").with(EPOCHS, 100),
            Mode::Pretrained.defaults(),
        ];
        let wins = |speeds: Speeds| {
            jobs.each_ref().map(|job| speeds.seconds(job, Device::WebGpu, 1) < speeds.seconds(job, Device::Cpu, 1))
        };
        assert_eq!(wins(quick), [true; 3]);
        assert_eq!(wins(Speeds { start: 3_000_000, ..quick }), [false, true, true]);
        assert_eq!(wins(Speeds { webgpu: 103_000, round_trip: 102_000, ..quick }), [false, true, true]);
        assert_eq!(Speeds { webgpu: 0, ..quick }.seconds(&small, Device::WebGpu, 1), None);
    }

    #[test]
    fn the_first_versions_text_is_read_and_an_unfused_engines_is_not_used() {
        let speeds = Speeds::read("2 21500 900 80");
        assert_eq!((speeds.cpu, speeds.round_trip, Speeds::read(&speeds.write())), (21_500, 80, speeds));
        assert_eq!(["1 21500 900 80", "", "2 x"].map(Speeds::read), [Speeds::default(); 3]);
    }
}
