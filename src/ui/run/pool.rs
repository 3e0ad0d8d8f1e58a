//! The workers of one run. Each trains a model at a time, until none is left.

use std::cell::RefCell;

use futures_channel::mpsc::UnboundedReceiver;
use futures_util::future::select_all;
use goodhart_benchmark::Question;
use goodhart_datasets::family;
use goodhart_experiments::{Device, Mode, Settings, cost};
use goodhart_protocol::Failure;
use goodhart_protocol::manifest::Module;
use goodhart_protocol::training::{Event, ModelFiles, Origin, Request};

use super::pace;
use super::scheduler::Scheduler;
use crate::platform::site;
use crate::platform::worker::Worker;

pub struct Work {
    pub settings: Settings,
    pub origins: Vec<Origin>,
    pub model: ModelFiles,
}

impl Work {
    /// Trains the models that are `wanted`, by their place among the plans. The worker whose model the page shows then
    /// stays, to answer `questions`. `hear` is told of the whole run's progress, and of every other event but a failure.
    pub async fn run(
        &self,
        device: Device,
        wanted: impl Fn(usize) -> bool,
        questions: UnboundedReceiver<Question>,
        hear: impl Fn(Event),
    ) -> Result<(), Failure> {
        let jobs = self.settings.plans().into_iter().enumerate().filter(|&(index, _)| wanted(index));
        // Anything but a study is one job.
        let jobs = if self.settings.mode.is_study() {
            jobs.map(|(index, plan)| (index, cost::seconds(&plan))).collect()
        } else {
            vec![(0, 1.0)]
        };
        let (scheduler, questions) =
            (RefCell::new(Scheduler::new(jobs, pace::workers(&self.settings, device))), RefCell::new(Some(questions)));
        let serve = async |place: usize| {
            let module = Module::for_training(device, self.settings.mode.is_pretrained());
            let (mut worker, mut asked) = (Worker::new(module).map_err(Failure::Worker)?, None);
            let update = |event| match event {
                Event::Progress(done) => {
                    hear(Event::Progress(scheduler.borrow_mut().progress(place, done.into()) as f32))
                }
                event => hear(event),
            };
            loop {
                let next = scheduler.borrow_mut().next(place);
                let request = match (next, &mut asked) {
                    (Some(index), _) => Some(self.request(index)),
                    (None, Some(asked)) => {
                        UnboundedReceiver::recv(asked).await.ok().map(|it| Request::Ask(it, self.settings.scenario()))
                    }
                    (None, None) => None,
                };
                let Some(request) = request else { return Ok(()) };
                match worker.call(request, update).await.map_err(Failure::Worker)? {
                    Event::Failed(failure) => return Err(failure),
                    event => {
                        let is_shown = matches!(event, Event::Done { .. } | Event::Tried { transcript: Some(_), .. });
                        asked = asked.or_else(|| questions.borrow_mut().take_if(|_| is_shown));
                        hear(event);
                    }
                }
            }
        };
        let mut workers: Vec<_> = (0..scheduler.borrow().workers()).map(|place| Box::pin(serve(place))).collect();
        while !workers.is_empty() {
            let (outcome, _, others) = select_all(workers).await;
            outcome?;
            workers = others;
        }
        Ok(())
    }

    fn request(&self, index: usize) -> Request {
        let (settings, origins) = (self.settings.clone(), self.origins.clone());
        match settings.mode {
            Mode::Single => Request::Run { settings, origins },
            Mode::Tune => Request::Tune { settings, origins, family: site::address_of(family::PATH) },
            mode if mode.is_pretrained() => Request::Adapt { settings, index, origins, model: self.model.clone() },
            _ => Request::Trial { settings, index, origins },
        }
    }
}
