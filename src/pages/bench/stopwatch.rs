//! Times the reference step on each device in turn, and keeps the result for choosing between them.

use goodhart_experiments::speed::link::{self, KEYS, Measurement, SHAPE, STEPS};
use goodhart_experiments::speed::step::Shape;
use goodhart_experiments::{Device, ENGINE_VERSION, keys};
use goodhart_link::{Form, Key};
use goodhart_protocol::Failure;
use goodhart_protocol::manifest::Module;

use leptos::prelude::*;

use crate::platform::adapter;
use crate::platform::worker::Worker;
use crate::routes::Page;
use crate::ui::job::Job;
use crate::ui::run::{device, pace};

#[derive(Clone, Copy)]
pub struct Stopwatch {
    /// It holds any measurement too.
    pub form: RwSignal<Form>,
    pub job: Job,
    /// The one being timed.
    pub device: RwSignal<Device>,
    /// Whole sentences: what was ignored in the link, or why WebGPU was not timed.
    pub notes: RwSignal<Vec<String>>,
    /// The time and the loss of each step of the last timing, for scripts.
    pub laps: RwSignal<Vec<(f64, f32)>>,
}

impl Stopwatch {
    pub fn open(query: &str) -> Self {
        let (form, notes) = Form::read(KEYS, query);
        let damage = link::read(&form).filter(|_| form.errors().is_empty()).and_then(Result::err).map(str::to_owned);
        let notes = RwSignal::new(notes.iter().map(ToString::to_string).chain(damage).collect());
        Self {
            form: RwSignal::new(form),
            job: Job::new(),
            device: RwSignal::new(Device::Cpu),
            notes,
            laps: RwSignal::default(),
        }
    }

    pub fn measurement(self) -> Option<Measurement> {
        self.form.with(|form| link::read(form).filter(|_| form.errors().is_empty())?.ok())
    }

    pub fn set(self, key: Key, text: &str) {
        self.form.write().set(key, text);
        self.cancel();
    }

    pub fn cancel(self) {
        self.job.cancel();
        self.show(None);
    }

    pub fn start(self) {
        self.form.write().mend();
        self.notes.set(Vec::new());
        self.show(None);
        self.job.run(async move { self.run().await.map_err(|failure| failure.to_string()) });
    }

    async fn run(self) -> Result<(), Failure> {
        let form = self.form.get_untracked();
        let (shape, steps, wanted) = (form.value(SHAPE), form.value(STEPS), form.get(keys::DEVICE).parse().ok());
        let (device, reason) = adapter::choose(wanted).await;
        let (mut timings, mut speeds, mut adapter) = (Vec::new(), pace::speeds(), String::new());
        let mut remark = reason.map(str::to_owned);
        let hear = |done| self.job.progress(done);
        if device == Device::WebGpu {
            self.device.set(device);
            match device::time_webgpu(Module::TrainWebgpu, (shape, steps), &mut speeds, hear).await {
                Ok(laps) => {
                    (timings, adapter) = (Vec::from_iter(device::timing(device, &laps)), adapter::name().await);
                    self.laps.set(laps);
                }
                Err(failure) => {
                    remark = Some(format!("WebGPU could not be timed. {}", failure.to_string().trim_end_matches('.')))
                }
            }
        }
        if wanted.is_none() || timings.is_empty() {
            self.device.set(Device::Cpu);
            let laps =
                device::laps(&mut Worker::new(Module::TrainCpu).map_err(Failure::Worker)?, shape, [steps, 1], &hear)
                    .await?;
            speeds.cpu = device::microseconds(&laps);
            timings.splice(..0, device::timing(Device::Cpu, &laps));
            self.laps.set(laps);
        }
        let unkept = (shape == Shape::Reference && !pace::keep(speeds))
            .then(|| "This browser would not store the timings".into());
        self.notes.set(remark.into_iter().chain(unkept).map(|note: String| note + ".").collect());
        self.show(Some(&Measurement { engine: ENGINE_VERSION, adapter, timings }));
        Ok(())
    }

    fn show(self, measurement: Option<&Measurement>) {
        self.form.set(link::write(self.form.get_untracked(), measurement));
        Page::Bench.show_address(&self.form.read_untracked().write(), false);
    }
}
