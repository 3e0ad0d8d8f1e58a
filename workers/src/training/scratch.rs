//! Serves the experiments whose models the site makes itself.

use goodhart_datasets::family::Family;
use goodhart_datasets::published::tuning_version;
use goodhart_models::cheat::{self, Cheater};
use goodhart_models::{Backend, trial, tune};
use goodhart_protocol::Failure;
use goodhart_protocol::training::{Event, Request, Stage};

use super::data::{self, ItemCache};
use super::{Handler, crash, plan_of, post, reply, report};

#[derive(Default)]
pub struct Scratch {
    items: ItemCache,
    cheater: Option<Cheater>,
}

impl Handler for Scratch {
    async fn answer(&mut self, request: Request, backend: &Backend) -> Result<(), Failure> {
        let pulse = async |done| report(Event::Progress(done as f32)).await;
        match request {
            Request::Run { settings, origins } => {
                let pool = self.items.pool(&plan_of(&settings, 0)?, &origins).await?;
                post(Event::Stage(Stage::Training));
                let outcome = cheat::run(settings, &pool, backend, report).await?;
                post(Event::Done { result: Box::new(outcome.result), transcript: outcome.transcript });
                self.cheater = Some(outcome.cheater);
            }
            Request::Trial { settings, index, origins } => {
                let plan = plan_of(&settings, index)?;
                let pool = self.items.pool(&plan, &origins).await?;
                post(Event::Stage(Stage::Training));
                let (trial, shown) = trial::run(&plan, &pool, backend, pulse).await?;
                let (transcript, model) = shown.unzip();
                post(Event::Tried { index, trial, provenance: pool.provenance.clone(), transcript });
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
            Request::Time { shape, laps, steps } => super::timing::time(shape, laps, steps, backend).await?,
            Request::Adapt { .. } | Request::Chat { .. } => return Err(crash("this worker loads no language model")),
        }
        Ok(())
    }
}
