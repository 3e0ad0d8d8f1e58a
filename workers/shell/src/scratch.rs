//! Serves the experiments whose models the site makes itself.

use goodhart_formats::published::tuning_version;
use goodhart_lab::cheat::Cheater;
use goodhart_lab::{Backend, cheat, trial, tune};
use goodhart_protocol::{Event, Failure, Request, Stage};
use goodhart_study::family::Family;

use crate::data::{self, Shelf};
use crate::{Desk, crash, plan_of, post, reply, report};

#[derive(Default)]
pub struct Scratch {
    shelf: Shelf,
    cheater: Option<Cheater>,
}

impl Desk for Scratch {
    async fn answer(&mut self, request: Request, backend: &Backend) -> Result<(), Failure> {
        let pulse = async |done| report(Event::Progress(done as f32)).await;
        match request {
            Request::Run { settings, origins } => {
                let library = self.shelf.library(&settings, settings.seed, &origins).await?;
                post(Event::Stage(Stage::Training));
                let outcome = cheat::run(settings, &library, backend, report).await?;
                post(Event::Done { result: Box::new(outcome.result), transcript: outcome.transcript });
                self.cheater = Some(outcome.cheater);
            }
            Request::Trial { settings, index, origins } => {
                let plan = plan_of(&settings, index)?;
                let library = self.shelf.library(&settings, plan.seed, &origins).await?;
                post(Event::Stage(Stage::Training));
                let (trial, shown) = trial::run(settings, &plan, &library, backend, pulse).await?;
                let (transcript, model) = shown.unzip();
                post(Event::Tried { index, trial, provenance: library.provenance.clone(), transcript });
                self.cheater = model.or(self.cheater.take());
            }
            Request::Tune { settings, origins, family } => {
                let sets = data::tasks(&settings, &origins).await?;
                let file = data::family(&family).await?;
                let family = Family::read(&file).unwrap_or_default();
                post(Event::Stage(Stage::Training));
                let result =
                    tune::run(settings, (&sets, &family, tuning_version(&sets, &file)), backend, pulse).await?;
                post(Event::Tuned(result.into()));
            }
            Request::Ask(question, scenario) => {
                let cheater = self.cheater.as_ref().ok_or_else(|| crash("there is no model to ask"))?;
                let said = cheater.ask(&question.text).await;
                reply(question, scenario, said);
            }
            Request::Time { shape, steps } => crate::timing::time(shape, steps, backend).await?,
            Request::Adapt { .. } | Request::Chat { .. } => return Err(crash("this worker loads no language model")),
        }
        Ok(())
    }
}
