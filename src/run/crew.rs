//! The workers of one run. Each trains a model at a time, until none is left.

use goodhart_benchmark::Question;
use goodhart_protocol::wire::Fault;
use goodhart_protocol::{CheatSettings, Device, Event, Failure, Mode, ModelFiles, Origin, Request};
use goodhart_study::{cost, family};

use super::pace;
use super::rota::Rota;
use crate::site;
use crate::worker::{Heard, Worker};

/// Dropping it ends them all.
pub struct Crew {
    settings: CheatSettings,
    origins: Vec<Origin>,
    model: ModelFiles,
    rota: Rota,
    workers: Vec<Option<Worker>>,
    /// The worker whose model can be asked more. It is kept when its work is done.
    keeper: Option<usize>,
}

impl Crew {
    /// Sets to work on the plans at these places. `hear` is told which worker each event is from, and should hand
    /// it on to [`Self::follow`].
    pub fn start(
        (settings, origins, model): (CheatSettings, Vec<Origin>, ModelFiles),
        wanted: impl Fn(usize) -> bool,
        (device, script): (Device, &str),
        hear: impl Fn(usize, Event) + Copy + 'static,
    ) -> Result<Self, Fault> {
        let jobs = settings.plans().into_iter().enumerate().filter(|&(index, _)| wanted(index));
        let jobs = jobs.map(|(index, plan)| (index, cost::seconds(&settings, &plan)));
        // Anything but a study is one job.
        let jobs = if settings.mode.is_study() { jobs.collect() } else { vec![(0, 1.0)] };
        let rota = Rota::new(jobs, pace::workers(&settings, device));
        let spawn = |worker| {
            let event = |heard| match heard {
                Heard::Message(event) => event,
                Heard::Progress(done) => Event::Progress(done),
                Heard::Fault(fault) => Event::Failed(Failure::Worker(fault)),
            };
            Worker::spawn(script, move |heard| hear(worker, event(heard))).map(Some)
        };
        let workers = (0..rota.workers()).map(spawn).collect::<Result<_, _>>()?;
        let mut crew = Self { settings, origins, model, rota, workers, keeper: None };
        (0..crew.workers.len()).for_each(|worker| crew.assign(worker));
        Ok(crew)
    }

    /// Keeps the workers busy. A worker's progress comes back as that of the whole run.
    pub fn follow(&mut self, worker: usize, event: Event) -> Event {
        match &event {
            Event::Progress(done) => return Event::Progress(self.rota.progress(worker, (*done).into()) as f32),
            Event::Done { .. } => self.keeper = Some(worker),
            Event::Tuned(_) => self.assign(worker),
            Event::Tried { transcript, .. } => {
                self.keeper = transcript.as_ref().map(|_| worker).or(self.keeper);
                self.assign(worker);
            }
            _ => {}
        }
        event
    }

    pub fn ask(&self, question: Question) {
        if let Some(worker) = self.keeper.and_then(|keeper| self.workers[keeper].as_ref()) {
            worker.send(&Request::Ask(question, self.settings.scenario));
        }
    }

    fn assign(&mut self, worker: usize) {
        let (settings, origins) = (self.settings, self.origins.clone());
        match (self.rota.next(worker), &self.workers[worker]) {
            (Some(_), Some(hand)) if settings.mode == Mode::Single => hand.send(&Request::Run { settings, origins }),
            (Some(_), Some(hand)) if settings.mode == Mode::Tune => {
                hand.send(&Request::Tune { settings, origins, family: site::address_of(family::PATH) });
            }
            (Some(index), Some(hand)) if settings.mode.is_pretrained() => {
                hand.send(&Request::Adapt { settings, index, origins, model: self.model.clone() });
            }
            (Some(index), Some(hand)) => hand.send(&Request::Trial { settings, index, origins }),
            _ => drop(self.workers[worker].take_if(|_| self.keeper != Some(worker))),
        }
    }
}
