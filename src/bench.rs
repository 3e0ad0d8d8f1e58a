//! Times the reference step on each device in turn, and keeps the result for choosing between them.

use std::cell::RefCell;

use futures_channel::mpsc::{UnboundedSender, unbounded};
use futures_util::StreamExt;
use goodhart_formats::link::bench::{self, FIELDS, Measurement};
use goodhart_formats::link::form::Form;
use goodhart_protocol::bench::{Shape, Timing, WARM_UP};
use goodhart_protocol::{Device, DeviceChoice, ENGINE_VERSION, Event, Failure, Request};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::route::Page;
use crate::run::{adapter, pace};
use crate::site;
use crate::worker::{Heard, Worker};

#[derive(Debug, Clone, PartialEq)]
pub enum State {
    Idle,
    /// With the share of that device's steps that is done.
    Running(Device, f64),
    Done,
    Shared,
    /// With a whole message.
    Failed(String),
}

#[derive(Clone, Copy)]
pub struct Stopwatch {
    pub form: RwSignal<Form>,
    pub state: RwSignal<State>,
    /// Whole sentences: what was ignored in the link, or why WebGPU was not timed.
    pub notes: RwSignal<Vec<String>>,
    /// The time and the loss of each step of the last timing, for scripts.
    pub laps: RwSignal<Vec<(f64, f32)>>,
    /// Each press of the button has its own, and any change overtakes it.
    turn: StoredValue<u32>,
    worker: StoredValue<RefCell<Option<Worker>>, LocalStorage>,
}

impl Stopwatch {
    pub fn open(query: &str) -> Self {
        let (form, mut notes) = Form::read(FIELDS, query);
        let shared = bench::read(&form).filter(|_| form.faults().is_empty());
        notes.extend(shared.clone().and_then(Result::err).map(str::to_owned));
        let state = if matches!(shared, Some(Ok(_))) { State::Shared } else { State::Idle };
        let (turn, worker) = (StoredValue::new(0), StoredValue::new_local(RefCell::default()));
        let it = Self {
            form: RwSignal::new(form),
            state: RwSignal::new(state),
            notes: RwSignal::new(notes),
            laps: RwSignal::default(),
            turn,
            worker,
        };
        on_cleanup(move || it.stop());
        it
    }

    pub fn measurement(self) -> Option<Measurement> {
        bench::read(&self.form.read()).filter(|_| matches!(self.state.get(), State::Done | State::Shared))?.ok()
    }

    pub fn set(self, key: &str, text: &str) {
        self.form.write().set(key, text);
        self.cancel();
    }

    pub fn cancel(self) {
        self.stop();
        self.show(State::Idle, None);
    }

    pub fn start(self) {
        self.stop();
        self.form.write().mend();
        self.notes.set(Vec::new());
        self.show(State::Running(Device::Cpu, 0.0), None);
        let turn = self.turn.get_value();
        spawn_local(async move { _ = self.run(turn).await });
    }

    /// Gives up as soon as it is overtaken.
    async fn run(self, turn: u32) -> Option<()> {
        let form = self.form.try_get_untracked()?;
        let (shape, steps) = (bench::shape(&form), form.number("steps") as u32);
        let choice = [DeviceChoice::Auto, DeviceChoice::Prefer(Device::Cpu), DeviceChoice::Prefer(Device::WebGpu)]
            [form.number("device") as usize];
        let (device, reason) = adapter::choose(choice, None).await;
        let (mut timings, mut speeds, mut adapter) = (Vec::new(), pace::speeds(), String::new());
        let mut remark = reason.map(str::to_owned);
        if device == Device::WebGpu {
            let name = adapter::name().await;
            match self.time(turn, device, &[shape, Shape::Least], steps).await? {
                Ok(both) => {
                    [speeds.webgpu, speeds.round_trip] = [both[0], both[1]].map(microseconds);
                    (timings, adapter) = (vec![both[0]], name);
                }
                Err(failure) => {
                    remark = Some(format!("WebGPU could not be timed. {}", failure.to_string().trim_end_matches('.')))
                }
            }
        }
        if choice == DeviceChoice::Auto || timings.is_empty() {
            match self.time(turn, Device::Cpu, &[shape], steps).await? {
                Ok(one) => (speeds.cpu, timings) = (microseconds(one[0]), [one, timings].concat()),
                Err(failure) => {
                    self.show(State::Failed(failure.to_string()), None);
                    return None;
                }
            }
        }
        let unkept = (shape == Shape::Reference && !pace::keep(speeds))
            .then(|| "This browser would not store the timings".into());
        self.notes.set(remark.into_iter().chain(unkept).map(|note: String| note + ".").collect());
        self.show(State::Done, Some(&Measurement { engine: ENGINE_VERSION, adapter, timings }));
        Some(())
    }

    /// A timing for each shape.
    async fn time(
        self,
        turn: u32,
        device: Device,
        shapes: &[Shape],
        steps: u32,
    ) -> Option<Result<Vec<Timing>, Failure>> {
        let is_current = || (self.turn.try_get_value() == Some(turn)).then_some(());
        is_current()?;
        self.state.set(State::Running(device, 0.0));
        self.laps.set(Vec::new());
        let (sender, mut events) = unbounded();
        if let Err(failure) = self.spawn(device, shapes, steps, sender) {
            return Some(Err(failure));
        }
        let (each, mut times) = ((WARM_UP + steps) as usize, Vec::new());
        let outcome = loop {
            let event = events.next().await?;
            is_current()?;
            match event {
                Event::Stepped { milliseconds, loss, .. } => {
                    times.push(milliseconds);
                    self.laps.write().extend((times.len() <= each).then_some((milliseconds, loss)));
                }
                Event::Failed(failure) => break Err(failure),
                _ => {}
            }
            if times.len() == each * shapes.len() {
                break Ok(times.chunks(each).filter_map(|all| Timing::of(device, &all[WARM_UP as usize..])).collect());
            }
            self.state.set(State::Running(device, (times.len() as f64 / each as f64).min(1.0)));
        };
        self.worker.read_value().take();
        Some(outcome)
    }

    fn spawn(
        self,
        device: Device,
        shapes: &[Shape],
        steps: u32,
        sender: UnboundedSender<Event>,
    ) -> Result<(), Failure> {
        let hear = move |heard| {
            let event = match heard {
                Heard::Message(event) => event,
                Heard::Progress(done) => Event::Progress(done),
                Heard::Fault(fault) => Event::Failed(Failure::Worker(fault)),
            };
            sender.unbounded_send(event).ok();
        };
        let worker = Worker::spawn(site::manifest().worker(device), hear).map_err(Failure::Worker)?;
        shapes.iter().for_each(|&shape| worker.send(&Request::Time { shape, steps }));
        self.worker.read_value().replace(Some(worker));
        Ok(())
    }

    fn stop(self) {
        self.turn.try_update_value(|turn| *turn += 1);
        self.worker.try_with_value(RefCell::take);
    }

    fn show(self, state: State, measurement: Option<&Measurement>) {
        self.form.set(bench::write(self.form.get_untracked(), measurement));
        self.state.set(state);
        Page::Bench.show_address(&self.form.read_untracked().write(), false);
    }
}

fn microseconds(timing: Timing) -> u32 {
    (1e3 * timing.median) as u32
}
