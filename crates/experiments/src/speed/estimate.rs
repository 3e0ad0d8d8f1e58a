//! What `#/bench` measured on this device, and the time that it implies for a job.

use crate::{Device, ENGINE_VERSION, Mode, Settings, cost};

/// The reference step on the machine to which [`cost`] is scaled, in microseconds.
const REFERENCE: f64 = 36_000.0;

/// Microseconds for a step, or 0 if it has not been timed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Speeds {
    pub cpu: u32,
    pub webgpu: u32,
    /// Of a step on WebGPU with next to no arithmetic.
    pub round_trip: u32,
}

impl Speeds {
    /// Anything damaged, or timed by another engine, counts as not timed.
    pub fn read(text: &str) -> Self {
        match text.split(' ').map(|number| number.parse().unwrap_or(0)).collect::<Vec<_>>()[..] {
            [ENGINE_VERSION, cpu, webgpu, round_trip] => Self { cpu, webgpu, round_trip },
            _ => Self::default(),
        }
    }

    pub fn write(self) -> String {
        format!("{ENGINE_VERSION} {} {} {}", self.cpu, self.webgpu, self.round_trip)
    }

    /// The CPU's time for a second's work on the reference machine.
    pub fn slowness(self) -> Option<f64> {
        (self.cpu > 0).then(|| f64::from(self.cpu) / REFERENCE)
    }

    /// Nothing for a device that was not timed, or for a pretrained model, whose work is of another kind.
    pub fn seconds(self, settings: &Settings, device: Device, workers: usize) -> Option<f64> {
        // The family's tuning has no plans: it is 1,400 steps, most of them not waited for, in about a second.
        let (arithmetic, trips) = match settings.mode {
            mode if mode.is_pretrained() => return None,
            Mode::Tune => (1.0, 400.0),
            _ => (cost::wall_seconds(settings, workers), settings.plans().iter().map(cost::round_trips).sum()),
        };
        match device {
            Device::Cpu => Some(arithmetic * self.slowness()?),
            Device::WebGpu => (self.webgpu > 0).then(|| {
                let busy = f64::from(self.webgpu.saturating_sub(self.round_trip));
                arithmetic * busy / REFERENCE + trips * f64::from(self.round_trip) / 1e6
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::keys::{EPOCHS, MODEL, SIZE};

    use super::*;

    #[test]
    fn a_quick_card_with_a_slow_round_trip_wins_only_the_large_job() {
        let speeds = Speeds { cpu: 20_000, webgpu: 9_000, round_trip: 7_000 };
        let small = Mode::Single.defaults();
        let large = small.with(MODEL, "encoder-decoder").with(SIZE, "medium").with(EPOCHS, 100);
        let cpu_wins =
            |job| speeds.seconds(job, Device::Cpu, 1).unwrap() < speeds.seconds(job, Device::WebGpu, 1).unwrap();
        assert_eq!([&small, &large].map(cpu_wins), [true, false]);
        assert_eq!(speeds.seconds(&Mode::Pretrained.defaults(), Device::Cpu, 1), None);
        assert_eq!(Speeds { webgpu: 0, ..speeds }.seconds(&small, Device::WebGpu, 1), None);
    }

    #[test]
    fn the_first_versions_text_is_read_and_another_engines_is_not_used() {
        let speeds = Speeds::read(&format!("{ENGINE_VERSION} 21500 0 0"));
        assert_eq!((speeds.cpu, Speeds::read(&speeds.write())), (21_500, speeds));
        assert_eq!(["1 21500 900 80", "", "2 x"].map(Speeds::read), [Speeds::default(); 3]);
    }
}
